#include <troupe/brain/detail/untidy.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/core/validate.h>
#include <troupe/scenario/cryengine.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scenario {
namespace {

using brain::detail::Element;
using brain::detail::has_tag;
using brain::detail::Untidy;

std::optional<Element> read_root(std::string_view path, std::string_view tag, Report& report) {
    auto text = read_text_file(path);
    if (!text) report.add(text.error().at(path));
    std::optional<Element> root = text ? brain::detail::parse_xml(std::move(*text), path, report) : std::nullopt;
    if (!root || tag.empty() || has_tag(*root, tag)) return root;
    report.error(path, root->line, fmt::format("the outermost element must be <{}>, not <{}>", tag, root->tag));
    return std::nullopt;
}

/// Warns of the others.
std::vector<const Element*> children_tagged(const Element& parent, std::string_view tag, std::string_view path,
                                            Report& report) {
    std::vector<const Element*> found;
    for (const Element& child : parent.children) {
        if (has_tag(child, tag)) {
            found.push_back(&child);
        } else {
            report.warning(
                path, child.line,
                fmt::format("<{}> in <{}> is left out{}", child.tag, parent.tag, did_you_mean(child.tag, {&tag, 1})));
        }
    }
    return found;
}

sense::Attitude attitude_in(const Untidy& element, std::string_view attribute) {
    const std::string_view word = element.choice(attribute, {"hostile", "neutral", "friendly"});
    return word == "hostile"   ? sense::Attitude::hostile
           : word == "neutral" ? sense::Attitude::neutral
                               : sense::Attitude::friendly;
}

CryFaction* find_faction(std::vector<CryFaction>& factions, std::string_view name) {
    const auto found =
        std::ranges::find(factions, to_lower(name), [](const CryFaction& one) { return to_lower(one.name); });
    return found != factions.end() ? &*found : nullptr;
}

void read_reaction(const Untidy& reaction, CryFaction& faction, std::vector<CryFaction>& all) {
    const std::string name = reaction.required("faction");
    if (name.empty() || reaction.required("reaction").empty()) return;
    const CryFaction* const other = find_faction(all, name);
    if (other == nullptr) {
        std::vector<std::string_view> known(all.size());
        std::ranges::transform(all, known.begin(), &CryFaction::name);
        reaction.warning(fmt::format("the faction '{}' is not declared{}", name, did_you_mean(name, known)));
    }
    faction.reactions[other != nullptr ? other->name : name] = attitude_in(reaction, "reaction");
}

/// Of a gradient, with the bits that every platform gets.
float degrees_of(double gradient) {
    float low = 0;
    float high = 89;
    for (int halving = 0; halving < 20; ++halving) {
        const float middle = (low + high) / 2;
        const Vec2 slope = unit_vector(radians(middle));
        (slope.z < gradient * slope.x ? low : high) = middle;
    }
    return std::round(high * 100) / 100;
}

CryAgentType read_agent_type(const Untidy& element) {
    const std::string size = element.required("voxelSize");
    const auto cube = static_cast<float>(std::clamp(parse_number(size).value_or(0), 0.0, 1e6));
    // Its z is up.
    const Vec3 voxel = parse_point(size).value_or(Vec3{cube, cube, cube});
    if (!size.empty() && !(std::min({voxel.x, voxel.y, voxel.z}) >= 0.005f))
        element.error("voxelSize is three sizes in metres, such as \"0.125, 0.125, 0.125\"", "voxelSize");
    const auto metres = [&](std::string_view name, float each) {
        return static_cast<float>(element.number(name)) * each;
    };
    CryAgentType type{.name = element.required("name"),
                      .size = {.radius = metres("radius", voxel.x), .height = metres("height", voxel.z)},
                      .cell = std::min(voxel.x, voxel.y)};
    if (element.find("climbableHeight") != nullptr) type.size.climb = metres("climbableHeight", voxel.z);
    if (element.find("climbableInclineGradient") != nullptr)
        type.size.slope = degrees_of(element.number("climbableInclineGradient"));
    for (const std::string_view name : {"maxWaterDepth", "maxWaterHeight"}) {
        if (element.find(name) != nullptr) type.wade = metres(name, voxel.z);
    }
    return type;
}

} // namespace

Result<std::vector<CryFaction>> read_cry_factions(std::string_view path, Report* warnings) {
    Report report;
    const Element root = read_root(path, "Factions", report).value_or(Element{});
    const Untidy whole{root, "*", path, report};
    const std::vector<const Element*> declared = children_tagged(root, "Faction", path, report);
    if (declared.size() > max_cry_factions)
        return Error{path, root.line, fmt::format("there can be at most {} factions", max_cry_factions)};
    std::vector<CryFaction> factions;
    std::vector<std::string> names;
    for (const Element* element : declared) {
        const Untidy faction{*element, "name default", path, report};
        const std::string& name = names.emplace_back(faction.required("name"));
        if (find_faction(factions, name) != nullptr) {
            faction.warning(fmt::format("the faction '{}' is declared twice; both count", name));
        } else {
            factions.push_back({.name = name, .usual = attitude_in(faction, "default")});
        }
    }
    for (std::size_t i = 0; i < declared.size(); ++i) {
        for (const Element* element : children_tagged(*declared[i], "Reaction", path, report))
            read_reaction({*element, "faction reaction", path, report}, *find_faction(factions, names[i]), factions);
    }
    if (const auto sound = report.finish(warnings); !sound) return sound.error();
    return factions;
}

Result<std::vector<CryAgentType>> read_cry_navigation(std::string_view path, Report* warnings) {
    constexpr std::string_view attributes = "name voxelSize radius height climbableHeight climbableInclineGradient "
                                            "climbableStepRatio maxWaterDepth maxWaterHeight";
    Report report;
    const Element root = read_root(path, "Navigation", report).value_or(Element{});
    const auto list =
        std::ranges::find_if(root.children, [](const Element& child) { return has_tag(child, "AgentTypes"); });
    const Untidy whole{list != root.children.end() ? *list : root, "*", path, report};
    std::vector<CryAgentType> types;
    for (const Element* element : children_tagged(whole.element(), "AgentType", path, report)) {
        const Untidy type{*element, attributes, path, report};
        const auto valid = validate(types.emplace_back(read_agent_type(type)).size);
        if (!valid && !report.failed()) type.error("sizes count voxels, and in metres " + valid.error().cause());
    }
    if (types.empty() && !report.failed()) whole.error("there is no <AgentType> in <AgentTypes>");
    if (const auto sound = report.finish(warnings); !sound) return sound.error();
    return types;
}

std::string xml_root_tag(std::string_view path) {
    Report ignored;
    return read_root(path, {}, ignored).value_or(Element{}).tag;
}

} // namespace troupe::scenario
