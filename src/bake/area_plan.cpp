// The areas of a bake, gathered from its def, from names in the level, and from the built-in conventions.
#include "area_plan.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <array>

namespace troupe::bake {
namespace {

constexpr std::array<std::string_view, 5> built_in_names{"ground", "road", "low", "drop", "jump"};
constexpr float road_cost = 0.6f;
constexpr float low_cost = 1.5f;

bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80; }

// All names from here on are in lower case.

bool begins_with_word(std::string_view name, std::string_view word) {
    return name.starts_with(word) && (name.size() == word.size() || !is_letter(name[word.size()]));
}

bool matches(std::string_view name, std::string_view pattern) {
    const std::size_t first = pattern.find('*');
    if (first == std::string_view::npos) return name == pattern;
    if (!name.starts_with(pattern.substr(0, first))) return false;
    name.remove_prefix(first);
    pattern.remove_prefix(first + 1);
    // The earliest place for each part between stars leaves the most room for the rest.
    for (std::size_t size = pattern.find('*'); size != std::string_view::npos; size = pattern.find('*')) {
        const std::size_t place = name.find(pattern.substr(0, size));
        if (place == std::string_view::npos) return false;
        name.remove_prefix(place + size);
        pattern.remove_prefix(size + 1);
    }
    return name.ends_with(pattern);
}

class Planner {
public:
    Planner(const Level& level, const BakeDef& def, Report& report)
        : level_(level), def_(def), report_(report), markings_(def.areas) {
        for (const std::string& name : level.materials) materials_.push_back(to_lower(name));
    }

    AreaPlan plan(std::span<const Volume> drawn) {
        check_names();
        for (const Volume& volume : drawn) add_drawn(volume);
        add_conventions();
        for (const ProfileDef& profile : def_.profiles) {
            for (const AreaCost& cost : profile.costs) add_if_built_in(cost.area);
            for (const std::string& name : profile.closed) add_if_built_in(name);
        }
        AreaPlan plan{.defs = {built_in_area("ground")}};
        for (const AreaMarking& marking : markings_) {
            (marking.area.name == "ground" ? plan.defs.front() : plan.defs.emplace_back()) = marking.area;
        }
        if (plan.defs.size() > max_areas) {
            fail(fmt::format("there are {} areas, and at most {} are possible", plan.defs.size(), max_areas));
        }
        if (report_.failed()) return {};
        plan.paints.resize(materials_.size());
        std::uint8_t rank = 1;
        if (const auto road = plan.find("road"); road && roads_by_name_) paint_roads({rank, *road}, plan);
        for (const AreaMarking& marking : markings_) {
            const Paint paint{++rank, plan.find(marking.area.name).value_or(AreaId::ground)};
            for (const std::string& pattern : marking.materials) paint_matching(pattern, paint, plan);
            for (const Volume& volume : marking.volumes) plan.volumes.push_back({volume, paint.area});
        }
        if (std::ranges::all_of(plan.paints, [](Paint paint) { return paint.rank == 0; })) plan.paints.clear();
        return plan;
    }

private:
    void fail(const std::string& cause) { report_.error({}, 0, cause); }
    void warn(const std::string& cause) { report_.warning({}, 0, cause); }

    AreaMarking* find(std::string_view name) {
        const auto found =
            std::ranges::find_if(markings_, [&](const AreaMarking& one) { return one.area.name == name; });
        return found == markings_.end() ? nullptr : &*found;
    }
    /// What the def does not declare comes first, and so gives way to what it does.
    AreaMarking& find_or_add(std::string_view name) {
        if (AreaMarking* found = find(name)) return *found;
        return *markings_.insert(markings_.end() - std::ssize(def_.areas), {.area = built_in_area(name)});
    }

    void check_names() {
        for (const AreaMarking& marking : markings_) {
            if (marking.area.name.empty()) {
                fail("an area has no name");
            } else if (find(marking.area.name) != &marking) {
                fail(fmt::format("the area '{}' is declared twice", marking.area.name));
            }
        }
    }

    /// The longest declared name that a text begins with; or else the text without its suffix.
    std::string area_named_by(std::string_view text) const {
        std::string name;
        for (const AreaMarking& marking : def_.areas) {
            const std::string& declared = marking.area.name;
            if (declared.size() > name.size() && begins_with_word(text, to_lower(declared))) name = declared;
        }
        if (!name.empty()) return name;
        if (begins_with_word(text, "road")) return "road";
        name = text.substr(0, text.find_first_of(". ("));
        while (!name.empty() && !is_letter(name.back())) name.pop_back();
        return name;
    }

    void add_drawn(const Volume& volume) {
        constexpr std::string_view prefix = "nav_area_";
        const std::string lower = to_lower(volume.name);
        const std::string name = lower.starts_with(prefix) ? area_named_by(lower.substr(prefix.size())) : "";
        if (name.empty()) {
            warn(fmt::format("'{}' names no area, and marks nothing; call it nav_area_mud, for example", volume.name));
            return;
        }
        if (find(name) == nullptr && std::ranges::count(built_in_names, name) == 0) {
            std::vector<std::string_view> known{built_in_names.begin(), built_in_names.end()};
            for (const AreaMarking& marking : def_.areas) known.push_back(marking.area.name);
            warn(fmt::format("'{}' marks the area '{}', which costs 1 since no --area declares it{}", volume.name, name,
                             did_you_mean(name, known)));
        }
        find_or_add(name).volumes.push_back(volume);
    }

    void add_conventions() {
        const AreaMarking* road = find("road");
        roads_by_name_ = (road == nullptr || road->materials.empty()) && has_road_material();
        if (roads_by_name_) find_or_add("road");
        if (def_.crouch_height && *def_.crouch_height >= def_.agent.height) {
            fail(fmt::format("the crouching height of {} m is not less than the agent's height of {} m; lower --crouch",
                             to_text(*def_.crouch_height), to_text(def_.agent.height)));
        }
        // Whatever it costs, a standing agent does not fit.
        if (def_.crouch_height) find_or_add("low").area.closed = true;
    }

    /// One set of profiles serves all of a game's levels, with roads or without. Links that are looked for bring their
    /// own areas.
    void add_if_built_in(std::string_view name) {
        const bool comes_with_links = (name == "drop" && def_.drop > 0) || (name == "jump" && def_.jump > 0);
        if (!comes_with_links && std::ranges::count(built_in_names, name) > 0) find_or_add(name);
    }

    bool has_road_material() const {
        return std::ranges::any_of(materials_, [](const std::string& name) { return begins_with_word(name, "road"); });
    }

    void paint_roads(Paint paint, AreaPlan& plan) const {
        for (std::size_t i = 0; i < materials_.size(); ++i) {
            if (begins_with_word(materials_[i], "road")) plan.paints[i] = paint;
        }
    }

    void paint_matching(const std::string& pattern, Paint paint, AreaPlan& plan) {
        const std::string lower = to_lower(pattern);
        bool matched = false;
        for (std::size_t i = 0; i < materials_.size(); ++i) {
            if (!matches(materials_[i], lower)) continue;
            plan.paints[i] = paint;
            matched = true;
        }
        if (matched) return;
        warn(fmt::format("no material matches '{}', of the area '{}'{}", pattern,
                         plan.defs[static_cast<std::size_t>(paint.area)].name, suggestion_for(lower)));
    }

    std::string suggestion_for(std::string pattern) const {
        if (materials_.empty()) return "; the level has no materials";
        std::erase(pattern, '*');
        const auto holder = std::ranges::find_if(
            materials_, [&](const std::string& name) { return name.find(pattern) != std::string::npos; });
        if (holder != materials_.end())
            return fmt::format("; did you mean '{}'?", level_.materials[holder - materials_.begin()]);
        const std::vector<std::string_view> known{level_.materials.begin(), level_.materials.end()};
        return did_you_mean(pattern, known);
    }

    const Level& level_;
    const BakeDef& def_;
    Report& report_;
    std::vector<AreaMarking> markings_; ///< A later one wins.
    std::vector<std::string> materials_;
    bool roads_by_name_ = false;
};

} // namespace

AreaDef built_in_area(std::string_view name) {
    const bool is_low = name == "low";
    return {.name = std::string{name}, .cost = name == "road" ? road_cost : is_low ? low_cost : 1, .closed = is_low};
}

std::optional<AreaId> AreaPlan::find(std::string_view name) const {
    const auto found = std::ranges::find(defs, name, &AreaDef::name);
    return found == defs.end() ? std::nullopt : std::optional{static_cast<AreaId>(found - defs.begin())};
}

AreaPlan plan_areas(const Level& level, std::span<const Volume> drawn, const BakeDef& def, Report& report) {
    return Planner{level, def, report}.plan(drawn);
}

std::vector<ProfileDef> profiles_for(const AreaPlan& plan, const BakeDef& def, std::span<const TileDef> tiles) {
    std::vector<ProfileDef> profiles = def.profiles;
    const auto add = [&](const char* profile, const char* area, std::optional<float> cost) {
        const std::optional<AreaId> id = plan.find(area);
        if (!id || std::ranges::count(profiles, profile, &ProfileDef::name) > 0) return;
        if (std::ranges::none_of(tiles, [&](const TileDef& tile) { return std::ranges::count(tile.area_of, *id) > 0; }))
            return;
        profiles.push_back(
            {.name = profile, .costs = {{area, cost.value_or(plan.defs[static_cast<std::size_t>(*id)].cost)}}});
    };
    add("off_road", "road", 1);
    add("crouching", "low", std::nullopt);
    return profiles;
}

} // namespace troupe::bake
