#include "marks.h"

#include <troupe/core/text.h>

namespace troupe::cli {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

struct Setting {
    std::string_view name; ///< Empty if there is no equals sign.
    std::string_view value;
};

Setting setting_in(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) return {{}, trim(text)};
    return {trim(text.substr(0, equals)), trim(text.substr(equals + 1))};
}

/// A number beyond a float's range stays too large, for validate() to refuse.
std::optional<float> parse_float(std::string_view text) {
    const auto number = parse_number(text);
    return number ? std::optional{static_cast<float>(std::clamp(*number, -1e30, 1e30))} : std::nullopt;
}

bake::AreaMarking& area_named(std::string_view name, std::vector<bake::AreaMarking>& areas) {
    const auto found = std::ranges::find(areas, name, [](const auto& one) { return std::string_view{one.area.name}; });
    return found != areas.end() ? *found : areas.emplace_back(bake::AreaMarking{.area = bake::built_in_area(name)});
}

bool set_link_option(Setting option, LinkDef& link) {
    if (option.name == "area") {
        link.area = option.value;
        return !link.area.empty();
    }
    if (option.name == "length") {
        link.length = parse_float(option.value);
        return link.length.has_value();
    }
    if (!option.name.empty() || (option.value != "one-way" && option.value != "closed")) return false;
    (option.value == "closed" ? link.open : link.two_way) = false;
    return true;
}

} // namespace

std::optional<Volume> parse_volume(std::string_view text) {
    Volume volume;
    for (const std::string_view part : split(text, ':')) {
        const auto corner = parse_point(part);
        if (!corner) return std::nullopt;
        volume.corners.push_back(*corner);
    }
    return volume.corners.size() >= 2 ? std::optional{volume} : std::nullopt;
}

std::optional<bake::SeedPoint> parse_seed_point(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const auto point = parse_point(text);
    return point ? bake::SeedPoint{.point = *point} : bake::SeedPoint{.marker = std::string{text}};
}

std::optional<ProfileDef> parse_profile(std::string_view text) {
    const std::size_t colon = text.find(':');
    ProfileDef profile{.name = std::string{trim(text.substr(0, colon))}};
    if (profile.name.empty() || profile.name.find('=') != std::string::npos) return std::nullopt;
    if (colon == std::string_view::npos) return profile;
    for (const std::string_view part : split(text.substr(colon + 1), ',')) {
        const auto [area, value] = setting_in(part);
        const auto cost = parse_float(value);
        if (area.empty() || (!cost && value != "closed")) return std::nullopt;
        if (cost && (area == "radius" || area == "height")) {
            (area == "radius" ? profile.radius : profile.height) = cost;
        } else if (cost) {
            profile.costs.push_back({std::string{area}, *cost});
        } else {
            profile.closed.emplace_back(area);
        }
    }
    return profile;
}

std::optional<LinkDef> parse_link(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() < 2) return std::nullopt;
    const auto [name, start] = setting_in(parts[0]);
    const auto from = parse_point(start);
    const auto to = parse_point(parts[1]);
    if (!from || !to) return std::nullopt;
    LinkDef link{.name = std::string{name}, .from = *from, .to = *to};
    for (const std::string_view option : std::span{parts}.subspan(2)) {
        if (!set_link_option(setting_in(option), link)) return std::nullopt;
    }
    return link;
}

bool set_area_cost(std::string_view text, std::vector<bake::AreaMarking>& areas) {
    const auto [name, value] = setting_in(text);
    const auto cost = parse_float(value);
    if (name.empty() || (!cost && value != "closed")) return false;
    AreaDef& area = area_named(name, areas).area;
    area.closed = !cost;
    area.cost = cost.value_or(area.cost);
    return true;
}

bool add_area_volume(std::string_view text, std::vector<bake::AreaMarking>& areas) {
    const auto [name, value] = setting_in(text);
    auto volume = parse_volume(value);
    if (name.empty() || !volume) return false;
    area_named(name, areas).volumes.push_back(std::move(*volume));
    return true;
}

bool add_area_material(std::string_view text, std::vector<bake::AreaMarking>& areas) {
    const auto [name, value] = setting_in(text);
    if (name.empty() || value.empty()) return false;
    area_named(name, areas).materials.emplace_back(value);
    return true;
}

} // namespace troupe::cli
