// Fills anything that has a field list from a TOML table, checking types, ranges and names.
#pragma once

#include "document.h"

#include <troupe/bake/bake.h>
#include <troupe/combat/defs.h>
#include <troupe/core/fields.h>
#include <troupe/core/math.h>
#include <troupe/motion/flyer_def.h>
#include <troupe/query/defs.h>
#include <troupe/society/calendar.h>
#include <troupe/spawn/generator.h>
#include <troupe/world/level_logic.h>

#include <limits>

namespace troupe::scenario {

/// A note after a field: the table must state it.
struct Required {};

/// A value with the place where it was written, for problems that show only once other files are read.
template <class T>
struct Stated {
    using Value = T;

    T value{};
    Origin origin{};
};

/// Three numbers, for which no marker can stand.
struct Direction {
    Vec3 vector{};
};

/// A point, or the name of a marker.
struct Spot {
    std::optional<Vec3> point{};
    std::string marker{};
    Origin origin{};
};

/// A table whose keys are the user's own, or the name of a file that stands for it.
struct TableOrFile {
    Node table{};
    Stated<std::string> file{};
};

/// The level's markers. Until they are known, any name passes for one.
using Markers = std::optional<std::span<const Marker>>;

/// Reads the value of one key. Each function says whether it could, and reports the cause if not.
class ValueReader {
public:
    ValueReader(const Node& node, std::string_view key, Problems& problems, Markers markers = {})
        : node_(&node), key_(key), problems_(&problems), markers_(markers) {}

    bool read(bool& value) const;
    bool read(std::string& value) const;
    /// A point, or a marker's position.
    bool read(Vec3& value) const;
    bool read(Direction& value) const;
    bool read(Spot& value) const;
    bool read(bake::SeedPoint& value) const;
    /// A table, or just the list of its corners.
    bool read(Volume& value) const;
    bool read(bake::AreaMarking& value) const;
    bool read(AreaDef& value) const;
    bool read(ProfileDef& value) const;
    /// A table from areas to costs, or a list of tables with both.
    bool read(std::vector<AreaCost>& value) const;
    bool read(LinkDef& value) const;
    bool read(ObstacleDef& value) const;
    /// A table, true for the defaults, or false.
    bool read(std::optional<motion::Flying>& value) const;
    /// A table whose keys are the user's own.
    bool read(Node& value) const;
    bool read(TableOrFile& value) const;
    bool read(TriggerDef& value) const;
    bool read(PropDef& value) const;
    bool read(OccluderDef& value) const;
    bool read(combat::WeaponDef& value) const;
    bool read(combat::PickupDef& value) const;
    bool read(query::GeneratorDef& value) const;
    bool read(query::TestDef& value) const;
    bool read(society::Appointment& value) const;
    /// A number, or the least and the most as a list.
    bool read(spawn::Span& value) const;
    /// A table, or just its name.
    bool read(spawn::Option& value) const;
    bool read(combat::SkillDef& value) const;
    bool read(combat::BladePose& value) const;

    template <class T>
    bool read(T& value, const auto&... notes) const {
        if constexpr (NamedEnum<T>) {
            const auto index = choice(enum_names(value));
            if (index) value = static_cast<T>(*index);
            return index.has_value();
        } else if constexpr ((std::same_as<decltype(notes), const society::TimeOfDay&> || ...)) {
            return node_->kind == Node::Kind::text || node_->kind == Node::Kind::date ? read_clock_time(value)
                                                                                      : read_number(value, notes...);
        } else if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
            return read_number(value, notes...);
        } else if constexpr (detail::is_optional<T>) {
            typename T::value_type held{};
            const bool good = read(held, notes...);
            if (good) value = std::move(held);
            return good;
        } else if constexpr (requires { typename T::Value; }) {
            value.origin = node_->origin;
            return read(value.value, notes...);
        } else if constexpr (List<T> && !std::same_as<T, std::vector<AreaCost>>) {
            return read_list(value);
        } else if constexpr (sizeof...(notes) > 0) {
            return read(value);
        } else {
            return read_record(value);
        }
    }

private:
    template <class T>
    bool read_number(T& value, const auto&... notes) const {
        Range<double> range{static_cast<double>(std::numeric_limits<T>::lowest()),
                            static_cast<double>(std::numeric_limits<T>::max())};
        (narrow(range, notes), ...);
        const auto found = number(range, std::integral<T>, std::same_as<T, float>);
        if (found) value = node_->kind == Node::Kind::integer ? static_cast<T>(node_->integer) : static_cast<T>(*found);
        return found.has_value();
    }

    template <class T>
    bool read_list(T& list) const {
        if (!is_list()) return false;
        list.clear();
        for (const Node& item : node_->children)
            ValueReader{item, key_, *problems_, markers_}.read(list.emplace_back());
        return true;
    }

    template <class T>
    bool read_record(T& record, std::initializer_list<std::string_view> required = {}) const;
    bool read_clock_time(float& hours) const;
    bool has_name(const std::string& name) const;
    bool has_corners(std::span<const Vec3> corners) const;

    template <class Limit>
    static void narrow(Range<double>& range, const Range<Limit>& note) {
        range = {static_cast<double>(note.min), static_cast<double>(note.max)};
    }
    static void narrow(Range<double>& /*range*/, const auto& /*note*/) {}

    std::optional<double> number(Range<double> range, bool whole, bool single_precision) const;
    std::optional<std::size_t> choice(std::span<const std::string_view> names) const;
    bool is_list() const;
    /// Reports that the value must be `wanted`, unless the condition holds.
    bool expect(bool condition, std::string_view wanted, std::string_view advice = {}) const;

    const Node* node_;
    std::string_view key_;
    Problems* problems_;
    Markers markers_;
};

/// The visitor of a field list.
class TableReader {
public:
    TableReader(const Node& table, Problems& problems, Markers markers = {})
        : table_(&table), problems_(&problems), markers_(markers) {}

    template <class T, class... Notes>
    void operator()(FieldName name, T& value, const Notes&... notes) {
        known_.push_back(name.text);
        if (const Node* node = table_->find(name.text)) {
            ValueReader{*node, name.text, *problems_, markers_}.read(value, notes...);
        } else if ((std::same_as<Notes, Required> || ...)) {
            missing_.push_back(name.text);
        }
    }

    /// For a field list that has no Required notes.
    void require(std::string_view key) {
        if (table_->find(key) == nullptr) missing_.push_back(key);
    }

    /// Reports the keys that no field took, and the required ones that are missing.
    void finish() const;

private:
    const Node* table_;
    Problems* problems_;
    Markers markers_;
    std::vector<std::string_view> known_;
    std::vector<std::string_view> missing_;
};

template <class T>
bool ValueReader::read_record(T& record, std::initializer_list<std::string_view> required) const {
    if (!expect(node_->kind == Node::Kind::table, "a table")) return false;
    TableReader reader{*node_, *problems_, markers_};
    record.fields(reader);
    for (const std::string_view key : required) reader.require(key);
    reader.finish();
    return true;
}

/// The point that a node holds, if any: a list of three numbers, or an override's `x,y,z`.
std::optional<Vec3> point_in(const Node& node);
/// The number that a node holds, if any. An override may spell it as TOML does not, like `.5`.
std::optional<double> number_in(const Node& node);
/// The first marker of a name; null, and an error, if there is none.
const Marker* find_marker(std::span<const Marker> markers, const Spot& spot, Problems& problems);
/// A value as messages show it.
std::string shown(const Node& node);

} // namespace troupe::scenario
