#include "settings.h"

#include <array>

namespace troupe::capi {

std::vector<std::string_view> split_settings(const char* settings, std::string_view separators) {
    std::vector<std::string_view> pairs;
    for (std::string_view rest = settings != nullptr ? settings : ""; !rest.empty();) {
        const std::size_t end = std::min(rest.find_first_of(separators), rest.size() - 1);
        const bool is_last = separators.find(rest[end]) == std::string_view::npos;
        if (const std::string_view pair = trim(rest.substr(0, is_last ? end + 1 : end)); !pair.empty())
            pairs.push_back(pair);
        rest.remove_prefix(end + 1);
    }
    return pairs;
}

Setting::Setting(std::string_view pair) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) refuse("the setting '" + std::string{pair} + "' is not KEY = VALUE");
    key_ = to_lower(trim(pair.substr(0, equals)));
    value_ = trim(pair.substr(equals + 1));
    if (value_.size() >= 2 && value_.front() == '"' && value_.back() == '"')
        value_ = value_.substr(1, value_.size() - 2);
}

bool Setting::is_meant(std::string_view name) {
    const bool is_it = known_.emplace_back(prefix_ + std::string{name}) == key_;
    is_taken_ = is_taken_ || is_it;
    return is_it;
}

void Setting::finish() const {
    if (is_taken_) return;
    refuse("there is no setting '" + key_ + "'" +
           did_you_mean(key_, std::vector<std::string_view>{known_.begin(), known_.end()}));
}

void Setting::misread(std::string_view wanted) const {
    refuse("the setting '" + key_ + "' must be " + std::string{wanted} + ", not '" + std::string{value_} + "'");
}

std::size_t Setting::choice(std::span<const std::string_view> names) const {
    const std::string value = to_lower(value_);
    const auto found = std::ranges::find(names, std::string_view{value});
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    std::string choices;
    for (const std::string_view name : names) choices.append(choices.empty() ? "" : " or ").append(name);
    misread(choices);
}

double Setting::number(double least, double most, bool is_whole) const {
    const std::optional<double> value = parse_number(value_);
    if (!value || (is_whole && *value != std::floor(*value))) misread(is_whole ? "a whole number" : "a number");
    if (*value < least || *value > most) misread("from " + to_text(least) + " to " + to_text(most));
    return *value;
}

void Setting::read(bool& field) const { field = choice(std::array<std::string_view, 2>{"false", "true"}) == 1; }

void Setting::read(Vec3& field) const {
    const std::optional<Vec3> point = parse_point(value_);
    if (!point) misread("a point such as 4, 0, -2.5");
    field = *point;
}

} // namespace troupe::capi
