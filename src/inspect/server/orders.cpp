#include "orders.h"

#include <nlohmann/json.hpp>

namespace troupe::inspect {
namespace {

using Json = nlohmann::json;

/// Fills a field list from an object. What is missing stays as it is.
class JsonReader {
public:
    JsonReader(const Json& object, std::string& wrong_field) : object_(object), wrong_field_(wrong_field) {}

    template <class T>
    void operator()(FieldName name, T& value, const auto&... notes) {
        const auto found = object_.find(name.text);
        if (found == object_.end() || (read(*found, value) && (is_allowed(value, notes) && ...))) return;
        if (wrong_field_.empty()) wrong_field_ = name.text;
    }

private:
    template <class T>
    static bool is_allowed(T value, Range<T> range) {
        return value >= range.min && value <= range.max;
    }

    template <class T>
    static bool read_number(const Json& json, T& value) {
        // Far below the largest float, so that its square is finite too.
        constexpr double most = std::integral<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1e12;
        if (!json.is_number() || std::abs(json.get<double>()) > most ||
            (std::unsigned_integral<T> && json.get<double>() < 0))
            return false;
        value = static_cast<T>(json.get<double>());
        return true;
    }

    template <class T>
    bool read(const Json& json, T& value) {
        if constexpr (std::same_as<T, bool> || std::same_as<T, std::string>) {
            const bool fits = std::same_as<T, bool> ? json.is_boolean() : json.is_string();
            if (fits) json.get_to(value);
            return fits;
        } else if constexpr (std::is_arithmetic_v<T>) {
            return read_number(json, value);
        } else if constexpr (std::same_as<T, Vec3>) {
            return json.is_array() && json.size() == 3 && read(json[0], value.x) && read(json[1], value.y) &&
                   read(json[2], value.z);
        } else if constexpr (detail::is_optional<T>) {
            return json.is_null() || read(json, value.emplace());
        } else if constexpr (HasFields<T>) {
            JsonReader inner{json, wrong_field_};
            value.fields(inner);
            return json.is_object();
        } else {
            return json.is_array() &&
                   std::ranges::all_of(json, [&](const Json& item) { return read(item, value.emplace_back()); });
        }
    }

    const Json& object_;
    std::string& wrong_field_;
};

template <std::size_t Index = 0>
Result<Order> read_order(const Json& json, std::string_view type) {
    if constexpr (Index == std::variant_size_v<Order>) {
        return Error{"its type is unknown"};
    } else {
        std::variant_alternative_t<Index, Order> order;
        if (type != decltype(order)::type) return read_order<Index + 1>(json, type);
        std::string wrong_field;
        JsonReader reader{json, wrong_field};
        order.fields(reader);
        if (!wrong_field.empty()) return Error{"its '" + wrong_field + "' is not valid"};
        return Order{std::move(order)};
    }
}

} // namespace

Result<Order> parse_order(std::string_view message) {
    const Json json = Json::parse(message, nullptr, false);
    const auto type = json.find("type");
    if (type == json.end() || !type->is_string()) return Error{"it is not a JSON object with a type"};
    return read_order(json, type->get_ref<const std::string&>());
}

} // namespace troupe::inspect
