// What the name of a node or object says that its mesh is.
#include "roles.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <array>
#include <tuple>

namespace troupe::level {
namespace {

constexpr std::array<std::string_view, 5> prefixes{"nav_exclude", "nav_water", "nav_area", "nav_seed", "nav_ignore"};
constexpr std::array<Role, 5> prefix_roles{Role::volume, Role::volume, Role::volume, Role::seed, Role::ignored};

bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

/// `Trigger.001`, `TriggerBox` and `triggers`, but not `triggered_bridge`.
bool is_trigger(std::string_view name) {
    constexpr std::string_view word = "trigger";
    if (!to_lower(name).starts_with(word)) return false;
    name.remove_prefix(word.size());
    if (name.starts_with('s')) name.remove_prefix(1);
    return name.empty() || !is_lower(name.front());
}

} // namespace

Role role_of(std::string_view name) {
    const std::string lower = to_lower(name);
    for (std::size_t i = 0; i < prefixes.size(); ++i) {
        if (lower.starts_with(prefixes[i])) return prefix_roles[i];
    }
    return is_trigger(name) ? Role::ignored : Role::solid;
}

void check_spelling(std::string_view name, std::string_view path, int line, Report& report) {
    const std::string lower = to_lower(name);
    if (!lower.starts_with("nav") || lower.size() < 5 || role_of(name) != Role::solid) return;
    // Only the word after `nav` is compared, or every short name that begins so would seem close.
    const auto start = lower.begin() + (is_lower(lower[3]) ? 3 : 4);
    const std::string word{start, std::find_if_not(start, lower.end(), is_lower)};
    for (const std::string_view prefix : prefixes) {
        const std::array known{prefix.substr(4)};
        if (word != known[0] && did_you_mean(word, known).empty()) continue;
        report.warning(path, line,
                       fmt::format("the name '{}' means nothing to the baker; did you mean '{}'?", name, prefix));
        return;
    }
}

void Shapes::add(std::string name, std::vector<Vec3> vertices, std::vector<Marker>& markers) {
    const Role role = role_of(name);
    if (vertices.empty() || role == Role::ignored) return;
    // With no facing, load() gives the usual one. It also reports a marker that is not finite.
    if (const auto bad = std::ranges::find_if_not(vertices, is_finite); bad != vertices.end()) {
        markers.push_back({std::move(name), *bad, {}});
    } else if (role == Role::seed) {
        Bounds box;
        for (const Vec3 vertex : vertices) box.include(vertex);
        markers.push_back({std::move(name), (box.min + box.max) * 0.5f, {}});
    } else {
        if (const int uses = ++uses_[name]; uses > 1) name += fmt::format(" #{}", uses);
        std::ranges::sort(vertices, {}, [](Vec3 v) { return std::tuple{v.x, v.y, v.z}; });
        vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
        for (const Vec3 vertex : vertices) markers.push_back({name, vertex, {}});
    }
}

} // namespace troupe::level
