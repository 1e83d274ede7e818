#include "packet.h"

#include <array>
#include <charconv>
#include <cstring>

namespace troupe::inspect {
namespace {

constexpr std::size_t length_size = sizeof(std::uint32_t);

} // namespace

Packet::Packet(std::string_view type) : json_(length_size, '\0') {
    json_ += '{';
    (*this)("type", type);
}

void Packet::begin_member(FieldName name) {
    if (json_.back() != '{') json_ += ',';
    put_text(name.text);
    json_ += ':';
}

// Bytes that are not UTF-8 pass, and the page's decoder replaces them.
void Packet::put_text(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    json_ += '"';
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || letter == '"' || letter == '\\') {
            json_.append("\\u00").append({digits[code / 16], digits[code % 16]});
        } else {
            json_ += letter;
        }
    }
    json_ += '"';
}

// What stands for no value is null.
void Packet::put_number(float number) {
    std::array<char, 32> text{};
    if (std::abs(number) < 1e38f) {
        json_.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr);
    } else {
        json_ += "null";
    }
}

void Packet::put_object(FunctionRef<void()> write) {
    json_ += '{';
    write();
    json_ += '}';
}

void Packet::put_list(std::size_t count, FunctionRef<void(std::size_t)> write) {
    json_ += '[';
    for (std::size_t index = 0; index < count; ++index) {
        if (index > 0) json_ += ',';
        write(index);
    }
    json_ += ']';
}

void Packet::group(FieldName name, FunctionRef<void()> write) {
    begin_member(name);
    put_object(write);
}

void Packet::groups(FieldName name, std::size_t count, FunctionRef<void(std::size_t)> write) {
    begin_member(name);
    put_list(count, [&](std::size_t index) { put_object([&] { write(index); }); });
}

std::string Packet::finish() {
    json_ += '}';
    json_.resize((json_.size() + 3) / 4 * 4, ' ');
    const auto length = static_cast<std::uint32_t>(json_.size() - length_size);
    std::memcpy(json_.data(), &length, length_size);
    return std::move(json_ += tail_);
}

} // namespace troupe::inspect
