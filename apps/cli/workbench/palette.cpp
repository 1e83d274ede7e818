#include "workbench/palette.h"

#include <troupe/core/text.h>
#include <troupe/query/query.h>
#include <troupe/scenario/map.h>

namespace troupe::cli {
namespace {

std::vector<std::string_view> views_of(const auto& texts) { return {texts.begin(), texts.end()}; }

std::vector<std::string_view> keys_of(const auto& map) {
    std::vector<std::string_view> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.emplace_back(entry.first);
    return keys;
}

JsonObject port_of(const brain::PortInfo& port) {
    std::vector<std::string_view> types;
    const auto names = enum_names(brain::Type{});
    for (std::size_t type = 0; type < names.size(); ++type) {
        if (port.types.has(static_cast<brain::Type>(type))) types.push_back(names[type]);
    }
    JsonObject json;
    json.text("name", port.name).text("help", port.help).text("direction", name_of(port.direction));
    json.texts("types", types).boolean("required", port.required).texts("choices", views_of(port.choices));
    json.text("default", port.default_value.is_set() ? port.default_value.text() : "")
        .text("refers_to", port.refers_to);
    return port.range ? json.numbers("range", std::array{port.range->min, port.range->max}) : json.null("range");
}

JsonObject node_of(const brain::NodeInfo& node) {
    std::vector<JsonObject> ports(node.ports.size());
    std::ranges::transform(node.ports, ports.begin(), port_of);
    JsonObject json;
    json.text("name", node.name).text("help", node.help).text("kind", name_of(node.kind)).text("family", node.family);
    json.boolean("takes_any_attribute", node.takes_any_attribute).objects("ports", ports);
    return json.texts("inputs", views_of(node.inputs)).texts("outputs", views_of(node.outputs));
}

/// A visitor of field lists, which passes over lists and records.
class Form {
public:
    template <class T>
    void operator()(FieldName name, const T& value, const auto&... notes) {
        if constexpr (detail::is_optional<T>) {
            add(name, value.value_or(typename T::value_type{}), value.has_value(), notes...);
        } else {
            add(name, value, true, notes...);
        }
    }

    std::vector<JsonObject> fields;

private:
    struct Field {
        std::string_view type = "text";
        std::string usual{};
        std::string_view help{};
        std::vector<std::string_view> choices{};
        std::vector<double> range{};

        void note(const Help& note) { help = note.text; }
        template <class T>
        void note(const Range<T>& note) {
            range = {static_cast<double>(note.min), static_cast<double>(note.max)};
        }
    };

    template <class T>
    void add(FieldName name, const T& value, bool is_set, const auto&... notes) {
        Field field;
        if constexpr (std::same_as<T, bool>) {
            field = {"bool", value ? "true" : "false"};
        } else if constexpr (NamedEnum<T>) {
            field = {.type = "choice", .usual = std::string{name_of(value)}, .choices = views_of(enum_names(value))};
        } else if constexpr (std::is_arithmetic_v<T>) {
            field = {std::integral<T> ? "integer" : "number", to_text(value)};
        } else if constexpr (Text<T>) {
            field.usual = value;
        } else {
            return;
        }
        (field.note(notes), ...);
        JsonObject& json = fields.emplace_back().text("name", name.text).text("type", field.type);
        json.text("default", is_set ? field.usual : "").text("help", field.help).texts("choices", field.choices);
        field.range.empty() ? json.null("range") : json.numbers("range", field.range);
    }
};

std::vector<JsonObject> fields_of(const auto& def) {
    Form form;
    read_fields(def, form);
    return form.fields;
}

} // namespace

JsonObject palette_of(const brain::Registry& registry) {
    std::vector<JsonObject> nodes;
    for (const brain::NodeInfo* const node : registry.nodes()) nodes.push_back(node_of(*node));
    const auto* const library = registry.asset<query::Library>();
    const query::Toolbox toolbox = library != nullptr ? library->toolbox : query::Toolbox{};
    JsonObject json;
    json.objects("nodes", nodes)
        .texts("generators", keys_of(toolbox.generators))
        .texts("tests", keys_of(toolbox.tests));
    json.objects("generator_fields", fields_of(query::GeneratorDef{}));
    return json.objects("test_fields", fields_of(query::TestDef{}));
}

JsonObject bake_settings() { return JsonObject{}.objects("fields", fields_of(scenario::MapDef{})); }

} // namespace troupe::cli
