#include <troupe/core/archive.h>

#include <algorithm>

namespace troupe {
namespace {

constexpr std::size_t word = sizeof(std::uint32_t);

std::uint32_t word_at(ByteView bytes, std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, bytes.data() + offset, word);
    return value;
}

// The size of the field at the front of `bytes`, tag included; 0 if it is malformed or cut short.
std::size_t field_size(ByteView bytes) {
    if (bytes.size() < word) return 0;
    const std::uint32_t kind = word_at(bytes, 0) & detail::kind_mask;
    if (kind > detail::sized_kind || (kind == detail::sized_kind && bytes.size() < 2 * word)) return 0;
    const std::size_t size = word + (kind == detail::sized_kind ? word + word_at(bytes, word) : std::size_t{1} << kind);
    return size <= bytes.size() ? size : 0;
}

} // namespace

void Writer::group(FieldName name, FunctionRef<void()> write) {
    put(detail::tag_of<Bytes>(name));
    const std::size_t start = open();
    write();
    close(start);
}

void Writer::groups(FieldName name, std::size_t count, FunctionRef<void(std::size_t)> write) {
    group(name, [&] {
        put(static_cast<std::uint32_t>(count));
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t start = open();
            write(index);
            close(start);
        }
    });
}

void Writer::grow(std::size_t extra) { buffer_.resize(std::max({size_ + extra, size_ + size_ / 2, std::size_t{256}})); }

std::size_t Writer::open() {
    put(std::uint32_t{0});
    return size_;
}

void Writer::close(std::size_t start) {
    const auto length = static_cast<std::uint32_t>(size_ - start);
    std::memcpy(buffer_.data() + start - word, &length, word);
}

void Reader::group(FieldName name, FunctionRef<void()> read) {
    if (seek(name, detail::tag_of<Bytes>(name))) nested(read);
}

std::size_t Reader::groups(FieldName name, FunctionRef<void(std::size_t)> read) {
    std::size_t count = 0;
    group(name, [&] {
        count = take_count(word);
        for (std::size_t index = 0; index < count && !failed(); ++index) nested([&] { read(index); });
    });
    return count;
}

bool Reader::require(bool condition, std::string_view cause) {
    if (!condition && !failed()) failure_ = cause.empty() ? "the content is not valid" : cause;
    return !failed();
}

Result<void> Reader::result() const {
    if (failed()) return Error{failure_};
    return {};
}

bool Reader::seek(FieldName name, std::uint32_t tag) {
    if (failed()) return false;
    field_ = name.text;
    // Fields nearly always come in the order in which they are asked for, so the rest is searched first.
    for (ByteView bytes : {rest_, record_}) {
        while (!bytes.empty()) {
            const std::size_t size = field_size(bytes);
            if (size == 0) return fail_field();
            const std::uint32_t found = word_at(bytes, 0);
            if ((found | detail::kind_mask) == (tag | detail::kind_mask)) {
                rest_ = bytes.subspan(word);
                return valid(found == tag);
            }
            bytes = bytes.subspan(size);
        }
    }
    return false;
}

void Reader::nested(FunctionRef<void()> read) {
    const std::size_t size = take_count(1);
    if (failed()) return;
    const ByteView outer = record_;
    const ByteView after = rest_.subspan(size);
    record_ = rest_ = rest_.first(size);
    read();
    record_ = outer;
    rest_ = after;
}

void Reader::take(void* data, std::size_t size) {
    if (!valid(size <= rest_.size())) return;
    std::memcpy(data, rest_.data(), size);
    rest_ = rest_.subspan(size);
}

std::size_t Reader::take_count(std::size_t smallest_item) {
    std::uint32_t count = 0;
    take(&count, word);
    return valid(count <= rest_.size() / smallest_item) ? count : 0;
}

bool Reader::fail_field() { return require(false, "the field '" + std::string{field_} + "' is not valid"); }

} // namespace troupe
