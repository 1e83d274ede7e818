// One message to a page: the length of a JSON object, the object, and then arrays of 32-bit numbers.
#pragma once

#include "frames/shared.h"

#include <troupe/core/bytes.h>
#include <troupe/core/fields.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/math.h>

#include <string>

namespace troupe::inspect {

/// A visitor of field lists.
class Packet {
public:
    explicit Packet(std::string_view type);

    void operator()(FieldName name, const auto& value, const auto&... /*notes*/) {
        begin_member(name);
        put(value);
    }
    /// An object of whatever `write` adds.
    void group(FieldName name, FunctionRef<void()> write);
    void groups(FieldName name, std::size_t count, FunctionRef<void(std::size_t)> write);
    /// The member gets the array's place in the tail, as `[first, count]`.
    template <class T>
    void array(FieldName name, std::span<const T> numbers) {
        static_assert(sizeof(T) % 4 == 0);
        (*this)(name, std::array{tail_.size() / 4, numbers.size_bytes() / 4});
        tail_ += as_text(std::as_bytes(numbers));
    }

    /// Once.
    std::string finish();

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::same_as<T, bool>) {
            json_ += value ? "true" : "false";
        } else if constexpr (NamedEnum<T>) {
            put_text(name_of(value));
        } else if constexpr (std::integral<T>) {
            json_ += std::to_string(value);
        } else if constexpr (std::floating_point<T>) {
            put_number(value);
        } else if constexpr (Text<T>) {
            put_text(value);
        } else if constexpr (std::same_as<T, Vec3>) {
            put(std::array{value.x, value.y, value.z});
        } else if constexpr (HasFields<T>) {
            put_object([&] { read_fields(value, *this); });
        } else if constexpr (List<T>) {
            put_list(value.size(), [&](std::size_t index) { put(value[index]); });
        } else if (value) {
            put(*value);
        } else {
            json_ += "null";
        }
    }
    void begin_member(FieldName name);
    void put_text(std::string_view text);
    void put_number(float number);
    void put_object(FunctionRef<void()> write);
    void put_list(std::size_t count, FunctionRef<void(std::size_t)> write);

    std::string json_;
    std::string tail_;
};

/// One whose members are a field list.
std::string packet_of(std::string_view type, const auto& content) {
    Packet packet{type};
    read_fields(content, packet);
    return packet.finish();
}

} // namespace troupe::inspect
