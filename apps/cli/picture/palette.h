// The colours that all pictures share.
#pragma once

#include "picture/canvas.h"

#include <array>

namespace troupe::cli::palette {

inline constexpr Colour white = rgb(0xffffff);
inline constexpr Colour ink = rgb(0x1f2933);
inline constexpr Colour soft_ink = rgb(0x616e7c);
inline constexpr Colour rule = rgb(0xcbd2d9);
inline constexpr Colour emptiness = rgb(0xf7f8f9);
inline constexpr Colour solid = rgb(0xcdd0d4);
inline constexpr Colour wall = rgb(0x46525e);
inline constexpr Colour low_ground = rgb(0xa9d3d6);
inline constexpr Colour high_ground = rgb(0xfbf6dc);
inline constexpr Colour alarm = rgb(0xd92b1c);
inline constexpr Colour caution = rgb(0xe08700);

/// For things that only need telling apart. None is warm: those are kept for alarm and caution.
inline constexpr std::array series{rgb(0x1d5fd1), rgb(0x8a2fc2), rgb(0x14854a), rgb(0x0b8aa3),
                                   rgb(0xc22f8c), rgb(0x6b7a12), rgb(0x33398c), rgb(0x70513a)};

constexpr Colour nth(std::size_t index) { return series[index % series.size()]; }

/// For any area but "ground", which has the colours of height.
constexpr Colour of_area(std::size_t area) {
    constexpr std::array colours{rgb(0xd9622b), rgb(0x7b4fc9), rgb(0x3f9b3f), rgb(0xd1478c),
                                 rgb(0x2f6fd6), rgb(0xb39500), rgb(0x8a5a36), rgb(0x0f9490)};
    return area == 0 ? ink : colours[(area - 1) % colours.size()];
}

} // namespace troupe::cli::palette
