// Putting links or obstacles into a list of them, and taking them out.
#pragma once

#include "edit/editing.h"

#include <troupe/core/validate.h>

#include <fmt/core.h>

namespace troupe::nav {

/// `make` turns a valid definition into a feature. `on_change` is told of each one that comes or goes.
template <class Feature, class Def>
Result<void> edit_features(std::string_view kind, const std::vector<std::string>& removed,
                           const std::vector<Def>& given, Features<Feature>& features, const auto& make,
                           const auto& on_change) {
    std::vector<bool> goes(features.size());
    for (const std::string& name : removed) {
        const auto index = find_feature(features, name);
        if (!index) return unknown_name(kind, name, features, name_of_feature);
        goes[*index] = true;
    }
    Features<Feature> fresh;
    for (const Def& def : given) {
        if (def.name.empty()) return Error{fmt::format("every {} needs a name", kind)};
        const Result<void> valid = validate(def);
        Result<Feature> feature = valid ? make(def) : valid.error();
        if (!feature) return Error{fmt::format("in the {} '{}': {}", kind, def.name, feature.error().cause())};
        on_change(*fresh.emplace_back(std::make_shared<const Feature>(std::move(*feature))));
        if (const auto index = find_feature(features, def.name)) goes[*index] = true;
    }
    if (removed.empty() && fresh.empty()) return {};
    std::ranges::sort(fresh, {}, name_of_feature);
    if (const auto twin = std::ranges::adjacent_find(fresh, {}, name_of_feature); twin != fresh.end()) {
        return Error{fmt::format("the {} '{}' is given twice", kind, (*twin)->def.name)};
    }

    Features<Feature> kept;
    for (std::size_t index = 0; index < features.size(); ++index) {
        if (goes[index]) {
            on_change(*features[index]);
        } else {
            kept.push_back(std::move(features[index]));
        }
    }
    features = Features<Feature>(kept.size() + fresh.size());
    std::ranges::merge(kept, fresh, features.begin(), {}, name_of_feature, name_of_feature);
    return {};
}

} // namespace troupe::nav
