#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace troupe {
namespace {

constexpr std::string_view spaces = " \t\n\r\f\v";
constexpr std::string_view no_break_space = "\xc2\xa0";

// Insertions, deletions, replacements and swaps of neighbours (optimal string alignment).
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

LineIndex::LineIndex(std::string_view text) : starts_{0} {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        starts_.push_back(at + 1);
    }
}

int LineIndex::line_of(std::size_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
}

std::string_view trim(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
        text = text.substr(0, text.find_last_not_of(spaces) + 1);
        if (text.starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
        if (text.ends_with(no_break_space)) text.remove_suffix(no_break_space.size());
    }
    return text;
}

std::string to_lower(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const char* const end = std::to_address(text.end());
    double number = 0;
    const auto [stop, problem] = std::from_chars(std::to_address(text.begin()), end, number);
    if (problem != std::errc{} || stop != end || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<Vec3> parse_point(std::string_view text) {
    text = trim(text);
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
        text = trim(text.substr(1, text.size() - 2));
    }
    const std::size_t mark = text.find_first_of(",;");
    const std::string_view separators = mark == std::string_view::npos ? spaces : text.substr(mark, 1);
    std::array<float, 3> axes{};
    for (float& axis : axes) {
        const std::size_t end = &axis == &axes.back() ? text.size() : text.find_first_of(separators);
        const auto number = parse_number(text.substr(0, end));
        if (!number || end > text.size() || std::abs(*number) > std::numeric_limits<float>::max()) return std::nullopt;
        axis = static_cast<float>(*number);
        text = trim(text.substr(std::min(end + 1, text.size())));
    }
    return Vec3{axes[0], axes[1], axes[2]};
}

std::string to_text(double number) { return fmt::format("{:.6g}", number == 0 ? 0.0 : number); }

std::string to_text(Vec2 vector) { return fmt::format("({}, {})", to_text(vector.x), to_text(vector.z)); }

std::string to_text(Vec3 vector) {
    return fmt::format("({}, {}, {})", to_text(vector.x), to_text(vector.y), to_text(vector.z));
}

std::string did_you_mean(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 200;
    if (name.size() > longest_compared) return {};
    const std::string lower = to_lower(name);
    std::size_t fewest = std::max<std::size_t>(1, name.size() / 3) + 1;
    std::string_view closest;
    for (const std::string_view candidate : known) {
        if (candidate.size() > longest_compared) continue;
        if (const std::size_t edits = edit_distance(lower, to_lower(candidate)); edits < fewest) {
            fewest = edits;
            closest = candidate;
        }
    }
    return closest.empty() ? std::string{} : fmt::format("; did you mean '{}'?", closest);
}

} // namespace troupe
