// The links that a bake is given, by its def and by the level's markers.
#include "given_links.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <array>
#include <map>

namespace troupe::bake {
namespace {

constexpr std::string_view prefix = "nav_link_";
constexpr std::array<std::string_view, 2> suffixes{"_from", "_to"};

/// The markers of a link's start and end; null for one that is missing.
using Ends = std::array<const Marker*, 2>;

std::map<std::string, Ends> pair_markers(const Level& level, Report& warnings) {
    std::map<std::string, Ends> pairs;
    for (const Marker& marker : level.markers) {
        const std::string lower = to_lower(marker.name);
        if (!lower.starts_with(prefix)) continue;
        const std::size_t end = lower.ends_with(suffixes[1]) ? 1 : 0;
        const std::size_t framing = prefix.size() + suffixes[end].size();
        if (!lower.ends_with(suffixes[end]) || lower.size() <= framing) {
            warnings.warning({}, 0,
                             fmt::format("the marker '{}' makes no link; name a pair nav_link_NAME_from and "
                                         "nav_link_NAME_to",
                                         marker.name));
            continue;
        }
        const Marker*& known = pairs[marker.name.substr(prefix.size(), lower.size() - framing)][end];
        if (known == nullptr) {
            known = &marker;
        } else {
            warnings.warning({}, 0, fmt::format("several markers are named '{}'; the first counts", marker.name));
        }
    }
    return pairs;
}

} // namespace

std::vector<LinkDef> gather_links(const Level& level, const BakeDef& def, Report& warnings) {
    std::vector<LinkDef> links = def.links;
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (links[i].name.empty()) links[i].name = fmt::format("link {}", i + 1);
    }
    for (const auto& [name, ends] : pair_markers(level, warnings)) {
        if (ends[0] != nullptr && ends[1] != nullptr) {
            links.push_back({.name = name, .from = ends[0]->position, .to = ends[1]->position});
            continue;
        }
        const std::size_t missing = ends[0] == nullptr ? 0 : 1;
        warnings.warning({}, 0,
                         fmt::format("the marker '{}' makes no link, since there is no '{}{}{}'",
                                     ends[1 - missing]->name, prefix, name, suffixes[missing]));
    }
    return links;
}

void check_ends(const LinkDef& link, const NavMesh& ground, Explainer explain, Report& warnings) {
    const auto check = [&](std::string_view end, std::optional<Vec3> point) {
        if (!point || !is_finite(*point) || ground.locate(*point, link.reach)) return;
        const Explanation why = explain(*point);
        const float rise = why.ground.y - point->y;
        const std::string cause =
            why.reason != Reason::walkable
                ? why.text
                : fmt::format("the ground is {:.2f} m {} it", std::abs(rise), rise < 0 ? "below" : "above");
        warnings.warning({}, 0,
                         fmt::format("the link '{}' finds no ground within {} m of its '{}' at {}: {}", link.name,
                                     to_text(link.reach), end, to_text(*point), cause));
    };
    check("from", link.from);
    check("from_end", link.from_end);
    check("to", link.to);
    check("to_end", link.to_end);
}

} // namespace troupe::bake
