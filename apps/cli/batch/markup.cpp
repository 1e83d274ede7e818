#include "batch/markup.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::cli {
namespace {

std::string shortened(std::string_view text, std::size_t max_letters) {
    std::size_t letters = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool begins_letter = (static_cast<unsigned char>(text[at]) & 0xc0U) != 0x80;
        letters += begins_letter ? 1 : 0;
        if (letters > max_letters) return fmt::format("{}…", text.substr(0, at));
    }
    return std::string{text};
}

} // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        switch (letter) {
        case '&': safe += "&amp;"; break;
        case '<': safe += "&lt;"; break;
        case '>': safe += "&gt;"; break;
        case '"': safe += "&quot;"; break;
        case '\'': safe += "&#39;"; break;
        default: safe += letter;
        }
    }
    return safe;
}

std::string figure(std::string_view caption, double width, double height, std::string_view shapes) {
    return fmt::format(R"(<figure style="width:{1:.0f}px"><figcaption>{0}</figcaption>)"
                       R"(<svg role="img" aria-label="{0}" viewBox="0 0 {1:.0f} {2:.0f}">{3}</svg></figure>)"
                       "\n",
                       escaped(caption), width, height, shapes);
}

std::string svg_label(double x, double y, std::string_view anchor, std::string_view text, std::size_t max_letters) {
    const std::string shown = shortened(text, max_letters);
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}{}</text>)", x, y, anchor, escaped(shown),
                       shown == text ? "" : fmt::format("<title>{}</title>", escaped(text)));
}

std::string heat_colour(double share) {
    constexpr std::array<std::array<double, 3>, 4> stops{
        {{255, 244, 190}, {254, 190, 90}, {240, 95, 45}, {150, 10, 40}}};
    const double along = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    const auto channel = [&](std::size_t i) {
        return std::lround(std::lerp(stops[stop][i], stops[stop + 1][i], along - static_cast<double>(stop)));
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

std::string_view side_colour(std::string_view side, std::size_t number) {
    using Named = std::pair<std::string_view, std::string_view>;
    constexpr std::array named{Named{"", "#98a0a8"}, Named{"red", "#d1403a"}, Named{"blue", "#2f6fd0"},
                               Named{"green", "#2e9648"}, Named{"yellow", "#cfa600"}};
    constexpr auto others =
        std::to_array<std::string_view>({"#0b8a8f", "#d9730d", "#7d52c4", "#c2408c", "#6b7a1e", "#7a5038"});
    const auto* const own = std::ranges::find(named, std::string_view{to_lower(side)}, &Named::first);
    return own != named.end() ? own->second : others[number % others.size()];
}

} // namespace troupe::cli
