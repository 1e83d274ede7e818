#include "io/json.h"

#include "io/console.h"

#include <troupe/brain/value.h>

#include <fmt/core.h>

#include <cmath>

namespace troupe::cli {
namespace {

std::string quoted(std::string_view text) {
    std::string json = "\"";
    bool ascii = true;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        ascii = ascii && code < 0x80;
        if (code < ' ' || code == 0x7f) {
            json += fmt::format("\\u{:04x}", code);
            continue;
        }
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter;
    }
    json += '"';
    return ascii ? json : printable(json);
}

/// Each coordinate has the fewest digits that give the same float back.
std::string triple(Vec3 point) {
    return is_finite(point) ? fmt::format("[{},{},{}]", point.x, point.y, point.z) : "null";
}

} // namespace

JsonObject& JsonObject::member(std::string_view key, std::string_view json) {
    if (!members_.empty()) members_ += ',';
    members_.append(quoted(key)).append(":").append(json);
    return *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) { return member(key, quoted(value)); }
JsonObject& JsonObject::texts(std::string_view key, std::span<const std::string_view> values) {
    std::string list;
    for (const std::string_view value : values) list.append(list.empty() ? "" : ",").append(quoted(value));
    return member(key, "[" + list + "]");
}
JsonObject& JsonObject::integer(std::string_view key, std::uint64_t value) {
    return member(key, std::to_string(value));
}
JsonObject& JsonObject::boolean(std::string_view key, bool value) { return member(key, value ? "true" : "false"); }
JsonObject& JsonObject::value(std::string_view key, const brain::Value& held) {
    if (const auto* const amount = held.get_if<float>()) return number(key, *amount);
    if (const auto* const place = held.get_if<Vec3>()) return point(key, *place);
    if (held.type() == brain::Type::boolean || held.type() == brain::Type::integer) return member(key, held.text());
    return held.is_set() ? text(key, held.text()) : null(key);
}

JsonObject& JsonObject::null(std::string_view key) { return member(key, "null"); }
JsonObject& JsonObject::point(std::string_view key, Vec3 value) { return member(key, triple(value)); }

JsonObject& JsonObject::number(std::string_view key, double value, int decimals) {
    if (!std::isfinite(value)) return null(key);
    const double scale = std::pow(10.0, decimals);
    return member(key, fmt::format("{}", std::round(value * scale) / scale));
}

JsonObject& JsonObject::numbers(std::string_view key, std::span<const double> values) {
    std::string list;
    for (const double value : values)
        list.append(list.empty() ? "" : ",").append(std::isfinite(value) ? fmt::format("{:.7g}", value) : "null");
    return member(key, fmt::format("[{}]", list));
}

JsonObject& JsonObject::points(std::string_view key, std::span<const Vec3> values) {
    std::string list;
    for (const Vec3 value : values) list.append(list.empty() ? "" : ",").append(triple(value));
    return member(key, fmt::format("[{}]", list));
}

JsonObject& JsonObject::object(std::string_view key, const JsonObject& value) {
    return member(key, fmt::format("{{{}}}", value.members_));
}

JsonObject& JsonObject::objects(std::string_view key, std::span<const JsonObject> values) {
    std::string list;
    for (const JsonObject& value : values) list += fmt::format("{}{{{}}}", list.empty() ? "" : ",", value.members_);
    return member(key, fmt::format("[{}]", list));
}

std::string JsonObject::line() const { return fmt::format("{{{}}}\n", members_); }

} // namespace troupe::cli
