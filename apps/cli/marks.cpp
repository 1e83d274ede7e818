#include "marks.h"

#include <troupe/core/text.h>

namespace troupe::cli {

std::optional<Volume> parse_volume(std::string_view text) {
    Volume volume;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(':', start), text.size());
        const auto corner = parse_point(text.substr(start, end - start));
        if (!corner) return std::nullopt;
        volume.corners.push_back(*corner);
        start = end + 1;
    }
    return volume.corners.size() >= 2 ? std::optional{volume} : std::nullopt;
}

std::optional<bake::SeedPoint> parse_seed_point(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const auto point = parse_point(text);
    return point ? bake::SeedPoint{.point = *point} : bake::SeedPoint{.marker = std::string{text}};
}

} // namespace troupe::cli
