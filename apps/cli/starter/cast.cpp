#include "starter/cast.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

std::string toml_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text)
        quoted += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    return quoted + '"';
}

std::string toml_point(Vec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }
std::string toml_stop(const Stop& stop) {
    return stop.marker.empty() ? toml_point(stop.point) : toml_text(stop.marker);
}

std::string toml_item(Vec3 point) { return toml_point(point); }
std::string toml_item(const bake::SeedPoint& seed) {
    return seed.marker.empty() ? toml_point(seed.point) : toml_text(seed.marker);
}
std::string toml_item(const std::string& text) { return toml_text(text); }
std::string toml_item(const Volume& volume);
template <class T>
std::string toml_item(const T& value);

std::string toml_list(const auto& items) {
    std::string list;
    for (const auto& item : items) list += (list.empty() ? "" : ", ") + toml_item(item);
    return fmt::format("[{}]", list);
}

std::string toml_item(const std::vector<AreaCost>& costs) {
    std::string table;
    for (const auto& [area, cost] : costs)
        table += fmt::format("{}{} = {}", table.empty() ? "" : ", ", toml_text(area), cost);
    return fmt::format("{{ {} }}", table);
}

std::string toml_item(const Volume& volume) { return toml_list(volume.corners); }

/// Writes each field that has a value as `key = value`, and keeps its help.
class FieldWriter {
public:
    struct Entry {
        std::string text;
        std::string_view help{};

        bool operator==(const Entry&) const = default;
    };

    explicit FieldWriter(const HasFields auto& record) { read_fields(record, *this); }

    template <class T>
    void operator()(FieldName name, const T& value, const auto&... notes) {
        if constexpr (detail::is_optional<T>) {
            if (value) (*this)(name, *value, notes...);
        } else {
            if constexpr (List<T>) {
                if (value.empty()) return;
            }
            entries_.push_back({fmt::format("{} = {}", name.text, toml_item(value))});
            (take_note(notes), ...);
        }
    }
    const std::vector<Entry>& entries() const { return entries_; }

private:
    void take_note(const Help& help) { entries_.back().help = help.text; }
    void take_note(const auto& /*note*/) {}

    std::vector<Entry> entries_;
};

/// A record becomes an inline table of what differs from its defaults. A place is always stated.
template <class T>
std::string toml_item(const T& value) {
    if constexpr (NamedEnum<T>) {
        return toml_text(name_of(value));
    } else if constexpr (List<T>) {
        return toml_list(value);
    } else if constexpr (HasFields<T>) {
        const FieldWriter given{value};
        const FieldWriter usual{T{}};
        std::string table;
        for (const FieldWriter::Entry& entry : given.entries()) {
            if (entry.text.ends_with(']') || std::ranges::count(usual.entries(), entry) == 0)
                table += (table.empty() ? "" : ", ") + entry.text;
        }
        return fmt::format("{{ {} }}", table);
    } else {
        return fmt::format("{}", value);
    }
}

std::string commented_table(const scenario::MapDef& map) {
    const FieldWriter fields{map};
    std::string table;
    for (const auto& [text, help] : fields.entries()) table += fmt::format("{:<22} # {}\n", text, help);
    return table;
}

std::string placement(const Route& route) {
    const bool by_markers = !route.front().marker.empty();
    std::string stops;
    for (const Stop& stop : route) {
        stops += by_markers ? (stops.empty() ? "" : ", ") + toml_stop(stop) : fmt::format("\n    {},", toml_stop(stop));
    }
    return fmt::format("position = {}\nfacing = {}\nroute = [{}{}]\n", toml_stop(route.front()),
                       toml_point(first_heading(route)), stops, by_markers ? "" : "\n");
}

std::string guard_table(const Cast& cast, std::size_t index) {
    const sense::SensesDef senses = cast.guard_senses();
    return fmt::format(R"([[agents]]
name = "{}"
faction = "watch"
behavior = "guard.xml"
speed = {}
senses = {{ sight_range = {}, field_of_view = {}, memory = {} }}
{})",
                       Cast::guard_names[index], Cast::guard_speed, senses.sight_range, senses.field_of_view,
                       senses.memory, placement(cast.guards[index]));
}

std::string intruder_table(const Cast& cast) {
    const sense::SensesDef senses = cast.intruder_senses();
    return fmt::format(R"([[agents]]
name = "intruder"
faction = "thieves"
behavior = "intruder.xml"
speed = {}
senses = {{ sight_range = {}, lose_range = {}, field_of_view = {}, memory = {} }}
blackboard = {{ hide_seconds = 20 }}
{})",
                       Cast::intruder_speed, senses.sight_range, senses.lose_range, senses.field_of_view, senses.memory,
                       placement(cast.intruder));
}

} // namespace

Vec3 first_heading(const Route& route) {
    const Vec2 heading = normalized(flat(route[1].point - route[0].point), Vec2{0, 1});
    // Adding zero turns -0 into 0.
    return {std::round(heading.x * 10) / 10 + 0.0f, 0, std::round(heading.z * 10) / 10 + 0.0f};
}

std::string scenario_text(const Cast& cast, std::string_view level, const scenario::MapDef& map) {
    return fmt::format(R"(# Two guards patrol, and an intruder tries to get past them. From this folder:
#
#   troupe sim scenario.toml --picture run.png
#   troupe sim scenario.toml --set agents.intruder.speed=2 --picture slow.png
#
# Metres and seconds, Y up. Paths are relative to this file.

level = {}
tick_rate = 30
seed = 1

# How the level is baked. A .nav file is baked already.
[navmesh]
{}
# A place is [x, y, z], or the name of a marker in the level. `speed` is the top speed.
# `count = 5` makes five of an agent, spread around its position.
{}
{}
# Different factions are hostile, unless a [factions] table says: watch.thieves = "neutral"
{})",
                       toml_text(level), commented_table(map), guard_table(cast, 0), guard_table(cast, 1),
                       intruder_table(cast));
}

} // namespace troupe::cli
