#include "../cells.h"

#include <troupe/brain/detail/untidy.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

/// Empty if there is none.
std::string_view same_but_for_case(std::string_view name, std::span<const std::string_view> known) {
    const auto found = std::ranges::find(known, to_lower(name), to_lower);
    return found != known.end() ? *found : std::string_view{};
}

/// Empty if none is near.
std::string_view nearest(std::string_view name, std::span<const std::string_view> known) {
    const std::string hint = did_you_mean(name, known);
    const auto is_meant = [&](std::string_view one) { return hint.ends_with(fmt::format("'{}'?", one)); };
    const auto found = std::ranges::find_if(known, is_meant);
    return found != known.end() ? *found : std::string_view{};
}

} // namespace

bool has_tag(const Element& element, std::string_view tag) { return to_lower(element.tag) == to_lower(tag); }

Untidy::Untidy(const Element& element, std::string_view known, std::string_view file, Report& report)
    : element_(element), file_(file), report_(report) {
    for (const Attribute& text : element.texts) {
        const std::string_view hint = text.value.ends_with('>') ? "; has it lost its '<'?" : "";
        report.warning(file, text.line,
                       fmt::format("stray text '{}' in <{}> is left out{}", excerpt(text.value), element.tag, hint));
    }
    const std::vector<std::string> words = split_words(known);
    const std::vector<std::string_view> names{words.begin(), words.end()};
    std::vector<const Attribute*> strangers;
    for (const Attribute& attribute : element.attributes) {
        if (const std::string_view name = same_but_for_case(attribute.name, names); !name.empty()) {
            attributes_.emplace(name, &attribute);
        } else if (!attribute.name.starts_with('_') && std::ranges::count(names, "*") == 0) {
            strangers.push_back(&attribute);
        }
    }
    for (const Attribute* attribute : strangers) {
        const std::string_view meant = nearest(attribute->name, names);
        const bool is_taken = !meant.empty() && attributes_.emplace(meant, attribute).second;
        report.warning(file, attribute->line,
                       fmt::format("{} has no attribute '{}'; it is {}", element.tag, excerpt(attribute->name),
                                   is_taken ? fmt::format("taken for '{}'", meant) : "left out"));
    }
}

const Attribute* Untidy::find(std::string_view name) const {
    const auto found = attributes_.find(name);
    return found != attributes_.end() && !found->second->value.empty() ? found->second : nullptr;
}

std::string Untidy::required(std::string_view name) const {
    if (find(name) == nullptr) error(fmt::format("{} needs the attribute '{}'", element_.tag, name));
    return text(name);
}

double Untidy::number(std::string_view name, std::optional<double> fallback, Range<double> range) const {
    std::string spelt = fallback ? text(name) : required(name);
    if (spelt.empty()) return fallback.value_or(range.min);
    if (spelt.ends_with('f')) spelt.pop_back(); // As C++ has it.
    const std::optional<double> value = parse_number(spelt);
    if (value && *value >= range.min && *value <= range.max) return *value;
    error(fmt::format("{}'s '{}' is a number from {} to {}, not '{}'", element_.tag, name, to_text(range.min),
                      to_text(range.max), excerpt(text(name))),
          name);
    return range.min;
}

bool Untidy::flag(std::string_view name, bool fallback) const {
    const std::string_view word = choice(name, {fallback ? "true" : "false", "true", "false", "1", "0"});
    return word == "true" || word == "1";
}

std::string_view Untidy::choice(std::string_view name, std::initializer_list<std::string_view> choices) const {
    const std::string given = text(name);
    if (given.empty()) return *choices.begin();
    if (const std::string_view known = same_but_for_case(given, choices); !known.empty()) return known;
    const std::string_view meant = nearest(given, choices);
    const std::string_view taken = meant.empty() ? *choices.begin() : meant;
    warning(fmt::format("{}'s '{}' cannot be '{}'; it is taken as '{}'", element_.tag, name, excerpt(given), taken),
            name);
    return taken;
}

void Untidy::error(std::string cause, std::string_view attribute) const {
    report_.error(file_, line_of(attribute), std::move(cause));
}

void Untidy::warning(std::string cause, std::string_view attribute) const {
    report_.warning(file_, line_of(attribute), std::move(cause));
}

} // namespace troupe::brain::detail
