// Field lists to bytes and back. Each field is stored under its name's tag, so a reader skips fields that it does not
// know and leaves missing ones as they are: adding a field does not break old files. docs/formats.md has the layout.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/fields.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/result.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <string>

namespace troupe {

static_assert(std::endian::native == std::endian::little, "archives are little-endian");

namespace detail {
/// The low bits of a tag: log2 of a scalar's size, or `sized_kind` for a value that begins with its length.
inline constexpr std::uint32_t kind_mask = 7;
inline constexpr std::uint32_t sized_kind = 4;

template <class T>
constexpr std::uint32_t tag_of(FieldName name) {
    const auto kind = Scalar<T> ? static_cast<std::uint32_t>(std::countr_zero(sizeof(T))) : sized_kind;
    return (name.tag & ~kind_mask) | kind;
}
} // namespace detail

class Writer {
public:
    template <class T>
    void operator()(FieldName name, const T& value, const auto&... /*notes*/) {
        put(detail::tag_of<T>(name));
        put(value);
    }

    /// A nested record whose fields `write` gives, for state that has no field list of its own.
    void group(FieldName name, FunctionRef<void()> write);
    /// A list of `count` such records.
    void groups(FieldName name, std::size_t count, FunctionRef<void(std::size_t)> write);

    /// Valid until the next write.
    ByteView bytes() const { return {buffer_.data(), size_}; }
    std::uint64_t hash() const { return hash_bytes(bytes()); }
    /// Starts again, keeping the memory.
    void clear() { size_ = 0; }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (Scalar<T>) {
            append(&value, sizeof value);
        } else {
            const std::size_t start = open();
            put_content(value);
            close(start);
        }
    }

    template <class T>
    void put_content(const T& value) {
        if constexpr (HasFields<T>) {
            read_fields(value, *this);
        } else if constexpr (Text<T>) {
            const std::string_view text = value;
            append(text.data(), text.size());
        } else if constexpr (detail::is_optional<T>) {
            if (value) put(*value);
        } else {
            static_assert(List<T>, "this type cannot be a field: give it a fields() list");
            put(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value) put(item);
        }
    }

    void append(const void* data, std::size_t size) {
        if (size == 0) return;
        if (buffer_.size() - size_ < size) grow(size);
        std::memcpy(buffer_.data() + size_, data, size);
        size_ += size;
    }
    void grow(std::size_t extra);
    std::size_t open();
    void close(std::size_t start);

    Bytes buffer_;
    std::size_t size_ = 0;
};

/// Reads what a Writer wrote, and is safe on any bytes. After the first failure it reads nothing more, so a caller
/// checks once, at the end. It refuses NaN, and values outside a field's Range or a NamedEnum.
class Reader {
public:
    /// The bytes must outlive the reader.
    explicit Reader(ByteView bytes) : record_(bytes), rest_(bytes) {}

    template <class T>
    void operator()(FieldName name, T& value, const auto&... notes) {
        if (!seek(name, detail::tag_of<T>(name))) return;
        get(value);
        (check(value, notes), ...);
    }

    /// Calls `read` inside a nested record, if it is there.
    void group(FieldName name, FunctionRef<void()> read);
    /// Calls `read` inside each record of a list, and returns their number.
    std::size_t groups(FieldName name, FunctionRef<void(std::size_t)> read);

    /// Fails the reader with `cause` unless the condition holds. Returns whether the reader is still good.
    bool require(bool condition, std::string_view cause);
    bool failed() const { return !failure_.empty(); }
    Result<void> result() const;

private:
    template <class T>
    void get(T& value) {
        if constexpr (Scalar<T>) {
            get_scalar(value);
        } else {
            nested([&] { get_content(value); });
        }
    }

    template <class T>
    void get_scalar(T& value) {
        if constexpr (std::same_as<T, bool>) {
            std::uint8_t byte = 0;
            take(&byte, 1);
            if (valid(byte <= 1)) value = byte != 0;
        } else {
            T read{};
            take(&read, sizeof read);
            if constexpr (NamedEnum<T>) valid(static_cast<std::size_t>(read) < enum_names(read).size());
            if constexpr (std::floating_point<T>) valid(!std::isnan(read));
            if (!failed()) value = read;
        }
    }

    template <class T>
    void get_content(T& value) {
        if constexpr (HasFields<T>) {
            value.fields(*this);
        } else if constexpr (Text<T>) {
            static_assert(!std::same_as<T, std::string_view>, "a view cannot own loaded text");
            value = as_text(rest_);
        } else if constexpr (detail::is_optional<T>) {
            value.reset();
            if (!rest_.empty()) get(value.emplace());
        } else {
            get_list(value);
        }
    }

    template <class T>
    void get_list(T& list) {
        using Item = typename T::value_type;
        const std::size_t count = take_count(Scalar<Item> ? sizeof(Item) : sizeof(std::uint32_t));
        if constexpr (requires { list.resize(count); }) {
            if (!valid(count <= list.max_size())) return;
            list.resize(count);
        } else if (!valid(count == list.size())) {
            return;
        }
        for (auto& item : list) get(item);
    }

    template <class T, class Limit>
    void check(const T& value, const Range<Limit>& range) {
        if constexpr (std::is_arithmetic_v<T>)
            valid(value >= static_cast<T>(range.min) && value <= static_cast<T>(range.max));
    }
    void check(const auto& /*value*/, const auto& /*note*/) {}

    bool seek(FieldName name, std::uint32_t tag);
    void nested(FunctionRef<void()> read);
    void take(void* data, std::size_t size);
    std::size_t take_count(std::size_t smallest_item);
    bool valid(bool condition) { return condition ? !failed() : fail_field(); }
    bool fail_field();

    ByteView record_; // The innermost record or list,
    ByteView rest_;   // and what is unread of it.
    std::string_view field_;
    std::string failure_;
};

/// The hash of everything in a field list.
template <HasFields T>
std::uint64_t hash_fields(const T& value) {
    Writer writer;
    read_fields(value, writer);
    return writer.hash();
}

} // namespace troupe
