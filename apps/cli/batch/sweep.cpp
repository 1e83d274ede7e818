#include "batch/sweep.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::cli {
namespace {

/// Where the quoted text that begins at `start` ends. As in TOML, only double quotes know the backslash.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    for (std::size_t at = start + 1; at < text.size(); ++at) {
        if (text[at] == text[start]) return at;
        if (text[at] == '\\' && text[start] == '"') ++at;
    }
    return std::string_view::npos;
}

/// The length up to the first `separator` outside brackets and quotes; none if one of those is never closed.
std::optional<std::size_t> length_before(char separator, std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == separator && depth == 0) return at;
        if (letter == '[' || letter == '{') ++depth;
        if (letter == ']' || letter == '}') depth = std::max(depth - 1, 0);
        // The apostrophe in a bare O'Brien opens nothing.
        const bool opens = letter == '"' || (letter == '\'' && (depth > 0 || trim(text.substr(0, at)).empty()));
        if (opens) at = closing_quote(text, at);
        if (at == std::string_view::npos) return std::nullopt;
    }
    return depth == 0 ? std::optional{text.size()} : std::nullopt;
}

} // namespace

Result<void> ParameterSweep::add(std::string_view text) {
    const std::size_t equals = length_before('=', text).value_or(text.size());
    Variation added{std::string{trim(text.substr(0, equals))}, {}};
    if (equals == text.size() || added.key.empty()) return Error{fmt::format("--vary must be KEY=A,B, not '{}'", text)};
    const auto refusal = [&](std::string_view cause) { return Error{fmt::format("--vary {} {}", added.key, cause)}; };
    if (std::ranges::count(variations_, added.key, &Variation::key) > 0) return refusal("is given twice");

    std::set<std::string_view> seen;
    for (std::size_t start = equals + 1; start <= text.size();) {
        const auto length = length_before(',', text.substr(start));
        if (!length) return refusal("has a bracket or a quote that is never closed");
        const std::string_view value = trim(text.substr(start, *length));
        if (value.empty()) return refusal("has an empty value; write empty text as \"\"");
        if (!seen.insert(value).second)
            return refusal(fmt::format("has the value '{}' twice; a point or a list needs its brackets here", value));
        added.values.emplace_back(value);
        start += *length + 1;
    }
    if (combinations() * added.values.size() > max_combinations)
        return refusal(fmt::format("makes more than {} combinations", max_combinations));
    variations_.push_back(std::move(added));
    return {};
}

std::size_t ParameterSweep::combinations() const {
    std::size_t count = 1;
    for (const Variation& variation : variations_) count *= variation.values.size();
    return count;
}

std::vector<std::string> ParameterSweep::values_of(std::size_t combination) const {
    std::vector<std::string> values(variations_.size());
    std::size_t rest = combination - 1;
    for (std::size_t i = variations_.size(); i-- > 0;) {
        const std::vector<std::string>& choices = variations_[i].values;
        values[i] = choices[rest % choices.size()];
        rest /= choices.size();
    }
    return values;
}

std::optional<Shard> parse_shard(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const double number = parse_number(text.substr(0, slash)).value_or(0);
    const double count = parse_number(text.substr(slash + 1)).value_or(0);
    if (number < 1 || number > count || count > max_runs || number != std::floor(number) || count != std::floor(count))
        return std::nullopt;
    return Shard{static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

} // namespace troupe::cli
