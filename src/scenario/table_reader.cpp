#include "table_reader.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <cmath>

namespace troupe::scenario {
namespace {

constexpr double largest_coordinate = 1e9;
/// Beyond this, a double skips whole numbers.
constexpr double largest_exact = 0x1p53;

bool is_overridden(const Node& node) { return !node.origin.setting.empty(); }

bool is_text(const Node& node) {
    return node.kind == Node::Kind::text || (is_overridden(node) && node.children.empty() && !node.text.empty());
}

std::string joined(std::span<const std::string_view> names) {
    std::string all;
    for (const std::string_view name : names) all += fmt::format("{}{}", all.empty() ? "" : ", ", name);
    return all;
}

} // namespace

std::optional<double> number_in(const Node& node) {
    if (node.is_number()) return std::isfinite(node.number) ? std::optional{node.number} : std::nullopt;
    return is_overridden(node) ? parse_number(node.text) : std::nullopt;
}

std::optional<Vec3> point_in(const Node& node) {
    if (node.kind == Node::Kind::text) return is_overridden(node) ? parse_point(node.text) : std::nullopt;
    const auto is_coordinate = [](const Node& item) {
        return std::abs(number_in(item).value_or(infinity)) <= largest_coordinate;
    };
    if (node.kind != Node::Kind::list || node.children.size() != 3 ||
        !std::ranges::all_of(node.children, is_coordinate)) {
        return std::nullopt;
    }
    const auto part = [&](std::size_t index) {
        return static_cast<float>(number_in(node.children[index]).value_or(0));
    };
    return Vec3{part(0), part(1), part(2)};
}

const Marker* find_marker(std::span<const Marker> markers, const Spot& spot, Problems& problems) {
    const auto found = std::ranges::find(markers, spot.marker, &Marker::name);
    if (found != markers.end()) return &*found;
    std::vector<std::string_view> names;
    for (const Marker& marker : markers) names.push_back(marker.name);
    std::string advice = markers.empty() ? ", nor any other" : did_you_mean(spot.marker, names);
    if (parse_point(spot.marker)) advice = "; a point is [x, y, z], with no quotes";
    problems.error(spot.origin, fmt::format("the level has no marker '{}'{}", spot.marker, advice));
    return nullptr;
}

std::string shown(const Node& node) {
    constexpr std::size_t max_items_shown = 4;
    switch (node.kind) {
    case Node::Kind::boolean: return node.integer != 0 ? "true" : "false";
    case Node::Kind::integer: return std::to_string(node.integer);
    case Node::Kind::number: return fmt::format("{}", node.number);
    case Node::Kind::text: return fmt::format("the text '{}'", node.text);
    case Node::Kind::date: return "a date or time";
    case Node::Kind::table: return "a table";
    case Node::Kind::list: break;
    }
    if (node.children.size() > max_items_shown) return fmt::format("a list of {}", node.children.size());
    std::string items;
    for (const Node& item : node.children) items += (items.empty() ? "" : ", ") + shown(item);
    return fmt::format("[{}]", items);
}

bool ValueReader::expect(bool condition, std::string_view wanted, std::string_view advice) const {
    if (!condition)
        problems_->error(node_->origin, fmt::format("'{}' must be {}, not {}{}", key_, wanted, shown(*node_), advice));
    return condition;
}

bool ValueReader::read(bool& value) const {
    if (!expect(node_->kind == Node::Kind::boolean, "true or false")) return false;
    value = node_->integer != 0;
    return true;
}

bool ValueReader::read(std::string& value) const {
    if (!expect(is_text(*node_), "text in quotes")) return false;
    value = node_->text;
    return true;
}

bool ValueReader::read(Vec3& value) const {
    Spot spot;
    if (!read(spot)) return false;
    if (spot.point) value = *spot.point;
    if (spot.point || !markers_) return true;
    const Marker* marker = find_marker(*markers_, spot, *problems_);
    if (marker != nullptr) value = marker->position;
    return marker != nullptr;
}

bool ValueReader::read(Direction& value) const {
    const auto point = point_in(*node_);
    if (point) value.vector = *point;
    return expect(point.has_value(), "three numbers, [x, y, z]");
}

bool ValueReader::read(Spot& value) const {
    value = {.point = point_in(*node_), .marker = node_->text, .origin = node_->origin};
    return expect(value.point || is_text(*node_), "a point, [x, y, z], or the name of a marker");
}

bool ValueReader::read(bake::SeedPoint& value) const {
    Spot spot;
    if (!read(spot)) return false;
    value = spot.point ? bake::SeedPoint{.point = *spot.point} : bake::SeedPoint{.marker = spot.marker};
    return expect(spot.point || !spot.marker.empty(), "a point, [x, y, z], or the name of a marker");
}

bool ValueReader::read(Volume& value) const {
    const bool is_table = node_->kind == Node::Kind::table;
    const bool is_corners = node_->kind == Node::Kind::list && !point_in(*node_);
    if (!expect(is_table || is_corners, "a list of volumes", "; one box is [[[x, y, z], [x, y, z]]]")) return false;
    if (!(is_table ? read_record(value) : read_list(value.corners))) return false;
    return has_corners(value.corners);
}

bool ValueReader::has_corners(std::span<const Vec3> corners) const {
    if (corners.size() < 2)
        problems_->error(node_->origin, fmt::format("a volume in '{}' needs at least two corners", key_));
    return corners.size() >= 2;
}

// A name that is missing, or is no text, has been reported.
bool ValueReader::has_name(const std::string& name) const {
    const Node* stated = node_->find("name");
    if (name.empty() && stated != nullptr && is_text(*stated)) problems_->error(stated->origin, "'name' is empty");
    return !name.empty();
}

bool ValueReader::read(bake::AreaMarking& value) const {
    if (const Node* name = node_->find("name")) value.area = bake::built_in_area(name->text);
    return read_record(value, {"name"}) && has_name(value.area.name);
}
bool ValueReader::read(AreaDef& value) const { return read_record(value, {"name"}) && has_name(value.name); }
bool ValueReader::read(ProfileDef& value) const { return read_record(value, {"name"}) && has_name(value.name); }
bool ValueReader::read(LinkDef& value) const { return read_record(value, {"from", "to"}); }

bool ValueReader::read(ObstacleDef& value) const {
    return read_record(value, {"corners"}) && node_->find("corners") != nullptr && has_corners(value.corners);
}

bool ValueReader::read(std::vector<AreaCost>& value) const {
    const bool is_table = node_->kind == Node::Kind::table;
    if (!expect(is_table || node_->kind == Node::Kind::list, "a table such as { mud = 5 }")) return false;
    value.clear();
    for (const Node& item : node_->children) {
        AreaCost& cost = value.emplace_back(AreaCost{.area = item.key});
        const ValueReader reader{item, is_table ? std::string_view{item.key} : key_, *problems_};
        is_table ? reader.read(cost.cost, any_cost) : reader.read_record(cost, {"area", "cost"});
    }
    return true;
}

bool ValueReader::read(std::optional<motion::Flying>& value) const {
    if (node_->kind == Node::Kind::table) return read_record(value.emplace());
    if (!expect(node_->kind == Node::Kind::boolean, "true, false or a table such as { height = 3 }")) return false;
    value = node_->integer != 0 ? std::optional{motion::Flying{}} : std::nullopt;
    return true;
}

bool ValueReader::read(TableOrFile& value) const { return is_text(*node_) ? read(value.file) : read(value.table); }

bool ValueReader::read(TriggerDef& value) const {
    if (!read_record(value, {"name"}) || !has_name(value.name)) return false;
    const bool is_round = node_->find("radius") != nullptr;
    const bool has_one_shape =
        is_round == (node_->find("position") != nullptr) && is_round != (node_->find("corners") != nullptr);
    if (!has_one_shape) problems_->error(node_->origin, "a trigger has either 'corners', or 'position' and 'radius'");
    return has_one_shape;
}

bool ValueReader::read(OccluderDef& value) const { return read_record(value, {"name", "from", "to"}); }

bool ValueReader::read(combat::WeaponDef& value) const { return read_record(value, {"name"}) && has_name(value.name); }

bool ValueReader::read(combat::PickupDef& value) const { return read_record(value, {"position"}); }

bool ValueReader::read(query::GeneratorDef& value) const {
    value.line = node_->origin.line;
    return read_record(value, {"type"});
}

bool ValueReader::read(query::TestDef& value) const {
    value.line = node_->origin.line;
    return read_record(value, {"type"});
}

bool ValueReader::read(society::Appointment& value) const { return read_record(value, {"at", "do"}); }

bool ValueReader::read(spawn::Span& value) const {
    if (number_in(*node_)) return read(value.min) && read(value.max);
    if (!expect(node_->kind == Node::Kind::list && node_->children.size() == 2, "a number, or [least, most]"))
        return false;
    return ValueReader{node_->children[0], key_, *problems_}.read(value.min) &&
           ValueReader{node_->children[1], key_, *problems_}.read(value.max);
}

bool ValueReader::read(spawn::Option& value) const {
    return is_text(*node_) ? read(value.name) : read_record(value, {"name"});
}

bool ValueReader::read(combat::SkillDef& value) const { return read_record(value, {"carrier", "effect", "size"}); }

bool ValueReader::read(combat::BladePose& value) const {
    const Node* const grip = node_->find("grip");
    Direction not_a_marker;
    return (grip == nullptr || ValueReader{*grip, "grip", *problems_}.read(not_a_marker)) && read_record(value);
}

bool ValueReader::read_clock_time(float& hours) const {
    const std::string_view text = node_->text;
    const std::size_t colon = text.find(':');
    const double whole = parse_number(text.substr(0, colon)).value_or(-1);
    const double minutes = colon != std::string_view::npos ? parse_number(text.substr(colon + 1)).value_or(-1) : 0;
    const bool is_time =
        whole >= 0 && minutes >= 0 && minutes < 60 && whole + minutes / 60 <= 24 &&
        (colon != std::string_view::npos ? whole == std::floor(whole) : text.find('.') == std::string_view::npos);
    if (is_time) hours = static_cast<float>(whole + minutes / 60);
    return expect(is_time, R"(a time such as "6:30", in quotes, or hours such as 6.5)");
}

bool ValueReader::read(PropDef& value) const {
    return read_record(value, {"name", "position"}) && has_name(value.name);
}

bool ValueReader::read(Node& value) const {
    if (!expect(node_->kind == Node::Kind::table, "a table")) return false;
    value = *node_;
    return true;
}

std::optional<double> ValueReader::number(Range<double> range, bool whole, bool single_precision) const {
    const auto found = number_in(*node_);
    const bool is_whole = node_->kind == Node::Kind::integer ||
                          (found && *found == std::floor(*found) && std::abs(*found) < largest_exact);
    if (!expect(found && (is_whole || !whole), whole ? "a whole number" : "a number") || !found) return std::nullopt;
    // A float's limits are rounded, so the value must be too: 0.05 is just below 0.05f.
    const bool rounds = single_precision && std::abs(*found) <= std::numeric_limits<float>::max();
    const double value = rounds ? static_cast<float>(*found) : *found;
    if (value >= range.min && value <= range.max) return value;
    expect(false, range.max > largest_exact && range.min == 0
                      ? "0 or more"
                      : fmt::format("from {:.7g} to {:.7g}", range.min, range.max));
    return std::nullopt;
}

std::optional<std::size_t> ValueReader::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, std::string_view{to_lower(node_->text)});
    if (found != names.end()) return found - names.begin();
    expect(false, "one of " + joined(names), node_->text.empty() ? "" : did_you_mean(node_->text, names));
    return std::nullopt;
}

bool ValueReader::is_list() const {
    const bool single_brackets = node_->kind == Node::Kind::table && !is_overridden(*node_);
    return expect(node_->kind == Node::Kind::list, "a list",
                  single_brackets ? fmt::format("; write [[{}]]", key_) : "") &&
           expect(!point_in(*node_), "a list of items", "; a list of one point is [[x, y, z]]");
}

void TableReader::finish() const {
    std::string suggested;
    for (const Node& child : table_->children) {
        if (std::ranges::find(known_, child.key) != known_.end()) continue;
        const std::string advice = did_you_mean(child.key, known_);
        suggested += advice;
        problems_->error(child.origin, fmt::format("unknown key '{}'{}", child.key,
                                                   advice.empty() ? "; the keys here are " + joined(known_) : advice));
    }
    for (const std::string_view key : missing_) {
        // A misspelt key is one mistake, not two.
        if (suggested.find(fmt::format("'{}'", key)) == std::string::npos) {
            problems_->error(table_->origin, fmt::format("'{}' is missing", key));
        }
    }
}

} // namespace troupe::scenario
