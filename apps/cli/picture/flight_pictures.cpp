#include "picture/flight_pictures.h"

#include "picture/palette.h"
#include "picture/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace troupe::cli {
namespace {

constexpr std::size_t max_paths_drawn = 2000;
constexpr std::size_t max_paths_labelled = 12;
constexpr double profile_height = 250;
constexpr float min_height_range = 3; // So that what is nearly flat looks flat.
constexpr Colour low_flight = rgb(0x1446c8);
constexpr Colour high_flight = rgb(0xe8268f);
constexpr Colour air = rgb(0xe6f1f7);
constexpr Colour no_air = rgb(0xa9afb6);

/// Colours for a range of heights.
struct Ramp {
    Colour low_colour;
    Colour high_colour;
    float low = infinity;
    float high = -infinity;

    void include(float y) {
        low = std::min(low, y);
        high = std::max(high, y);
    }
    Colour at(float y) const {
        const double share = 0.5 + (y - (low + high) / 2) / std::max(high - low, min_height_range);
        return mix(low_colour, high_colour, std::clamp(share, 0.0, 1.0));
    }
    void add_legend(Sheet& sheet, std::string_view what) const {
        if (low <= high) sheet.legend_patch(at(low), at(high), fmt::format("{} {:.1f} to {:.1f} m", what, low, high));
    }
};

/// How low a flyer can go at each pixel. Taking the lowest air shows the rooms under a roof.
class LowestAir {
public:
    /// Of these islands, or of all if none is named.
    LowestAir(const FlightVolume& volume, const std::set<std::uint32_t>& islands, const View& view)
        : width_(static_cast<int>(view.box.width())),
          height_(static_cast<int>(view.box.height())),
          bottom_(volume.stats().bounds.min.y),
          cliff_(std::max(2.5f * volume.cell(), static_cast<float>(3 / view.scale))),
          lows_(static_cast<std::size_t>(width_) * height_, -infinity) {
        const auto paint = [&](const Bounds& box, const auto& change) {
            const auto pixel = [](double at, int size) {
                return static_cast<int>(std::clamp<double>(at + 0.5, 0, size));
            };
            const Point shift{-view.box.left, -view.box.top};
            const Point from = view.at(box.min) + shift;
            const Point to = view.at(box.max) + shift;
            for (int y = pixel(from.y, height_); y < pixel(to.y, height_); ++y) {
                for (int x = pixel(from.x, width_); x < pixel(to.x, width_); ++x) change(lows_[y * width_ + x]);
            }
        };
        paint(volume.stats().bounds, [](float& low) { low = infinity; });
        volume.for_each_box([&](const Bounds& box, std::uint32_t island) {
            if (islands.empty() || islands.contains(island))
                paint(box, [&](float& low) { low = std::min(low, box.min.y); });
        });
        for (const float low : lows_) {
            if (low > bottom_ && low < infinity) ramp_.include(low);
        }
    }

    Image image() const {
        Image image{.width = width_, .height = height_};
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) image.pixels.push_back(to_pixel(colour_at(x, y)));
        }
        return image;
    }

    void add_legend(Sheet& sheet) const {
        sheet.legend_heading("Lowest free air");
        ramp_.add_legend(sheet, "y");
        sheet.legend_line({.colour = palette::wall, .width = 1.3}, "wall or drop");
        sheet.legend_patch(palette::emptiness, palette::emptiness, "no ground below");
        if (std::ranges::find(lows_, infinity) != lows_.end()) sheet.legend_patch(no_air, no_air, "none in reach");
    }

private:
    Colour colour_at(int x, int y) const {
        const float here = lows_[y * width_ + x];
        const Colour plain = here == infinity ? no_air : here <= bottom_ ? palette::emptiness : ramp_.at(here);
        for (const float beside : {lows_[y * width_ + std::max(x - 1, 0)], lows_[std::max(y - 1, 0) * width_ + x]}) {
            if (std::max(here, beside) > bottom_ && std::abs(here - beside) > cliff_)
                return mix(plain, palette::wall, 0.8);
        }
        return plain;
    }

    int width_;
    int height_;
    float bottom_;
    float cliff_;
    std::vector<float> lows_; // Infinite where there is no air, and minus that outside the volume.
    Ramp ramp_{rgb(0x8fc6ca), palette::high_ground};
};

/// All of the volume if the action spans much of it, else the action's surroundings.
Bounds frame(const FlightVolume& volume, Bounds action) {
    const Bounds& all = volume.stats().bounds;
    if (action.empty()) return all;
    const auto span_of = [](const Bounds& bounds) { return std::max(bounds.size().x, bounds.size().z); };
    const float reach = std::max(0.15f * span_of(action), 20 * volume.cell());
    const bool is_wide = span_of(action) + 2 * reach > 0.7f * span_of(all);
    const Vec3 rim{reach, 0, reach};
    action.include(is_wide ? all.min : action.min - rim);
    action.include(is_wide ? all.max : action.max + rim);
    return action;
}

/// A line whose colour follows its height from `from_y` to `to_y`.
void draw_leg(Canvas& canvas, Point from, Point to, float from_y, float to_y, const Ramp& ramp, double width) {
    const int pieces = 1 + static_cast<int>(12 * std::abs(to_y - from_y) / std::max(ramp.high - ramp.low, 1.0f));
    const auto at = [&](int piece) {
        return Point{std::lerp(from.x, to.x, 1.0 * piece / pieces), std::lerp(from.y, to.y, 1.0 * piece / pieces)};
    };
    for (int piece = 0; piece < pieces; ++piece) {
        const float y = std::lerp(from_y, to_y, static_cast<float>((piece + 0.5) / pieces));
        canvas.line(at(piece), at(piece + 1), {.colour = ramp.at(y), .width = width});
    }
}

void draw_answer(Sheet& sheet, const FlightVolume& volume, const Answer& answer, const Ramp& ramp, double weight) {
    const View& view = sheet.view();
    const auto mark = [&](Symbol symbol, Vec3 place, Colour colour) {
        draw_symbol(sheet.canvas(), symbol, view.at(place), colour, std::max(weight, 0.5));
        sheet.reserve(view.at(place));
    };
    const std::vector<Vec3>& points = answer.points;
    if (points.empty()) {
        for (const Vec3 end : {answer.query.from, answer.query.to}) {
            if (!volume.locate(end)) mark(Symbol::cross, end, palette::alarm);
        }
        return;
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        draw_leg(sheet.canvas(), view.at(points[i - 1]), view.at(points[i]), points[i - 1].y, points[i].y, ramp,
                 3 * weight);
    }
    if (answer.status == PathStatus::partial) {
        sheet.canvas().line(view.at(points.back()), view.at(answer.query.to),
                            {.colour = palette::alarm, .width = 1.2, .dash = 1, .gap = 4});
        mark(Symbol::cross, answer.query.to, palette::alarm);
    }
    mark(Symbol::start, points.front(), ramp.at(points.front().y));
    mark(Symbol::end, points.back(), ramp.at(points.back().y));
}

/// A path from the side, unrolled, in the upright cut through the volume that follows it.
class Profile {
public:
    Profile(const Box& room, std::span<const Vec3> points, const Ramp& ramp)
        : box_{room.left, room.top + 8, room.right - 10, room.bottom - 50}, points_(points), ramp_(ramp) {
        for (std::size_t i = 1; i < points.size(); ++i)
            runs_.push_back(runs_.back() + length(flat(points[i] - points[i - 1])));
        const float rim = std::max(0.3f * (ramp.high - ramp.low), min_height_range);
        low_ = ramp.low - rim;
        high_ = ramp.high + rim;
    }

    void draw(Canvas& canvas, const FlightVolume& volume) const {
        canvas.image(box_, cut_through(volume));
        draw_axes(canvas);
        for (std::size_t i = 1; i < points_.size(); ++i)
            draw_leg(canvas, at(i - 1), at(i), points_[i - 1].y, points_[i].y, ramp_, 3);
        draw_symbol(canvas, Symbol::start, at(0), ramp_.at(points_.front().y));
        draw_symbol(canvas, Symbol::end, at(points_.size() - 1), ramp_.at(points_.back().y));
    }

private:
    double run() const { return std::max(runs_.back(), 1.0); }
    double x_of(double metres) const { return box_.left + box_.width() * metres / run(); }
    double y_of(double y) const { return box_.bottom - box_.height() * (y - low_) / (high_ - low_); }
    Point at(std::size_t i) const { return {x_of(runs_[i]), y_of(points_[i].y)}; }

    Vec3 position(double metres) const {
        const auto i = static_cast<std::size_t>(std::ranges::upper_bound(runs_, metres) - runs_.begin());
        if (i == runs_.size()) return points_.back();
        const auto share = static_cast<float>((metres - runs_[i - 1]) / (runs_[i] - runs_[i - 1]));
        return points_[i - 1] + (points_[i] - points_[i - 1]) * share;
    }

    Image cut_through(const FlightVolume& volume) const {
        Image image{.width = static_cast<int>(box_.width()), .height = static_cast<int>(box_.height())};
        image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
        for (int x = 0; x < image.width; ++x) {
            Vec3 point = position(run() * (x + 0.5) / image.width);
            for (int y = 0; y < image.height; ++y) {
                point.y = static_cast<float>(std::lerp(high_, low_, (y + 0.5) / image.height));
                image.pixels[y * image.width + x] = to_pixel(volume.is_clear(point) ? air : no_air);
            }
        }
        return image;
    }

    void draw_axes(Canvas& canvas) const {
        const Font below{.colour = palette::soft_ink, .size = 12, .align = Align::centre};
        const Font beside{.colour = palette::soft_ink, .size = 12, .align = Align::right};
        const Pen rule{.colour = palette::soft_ink.faded(0.2)};
        const double across = round_step(80 * run() / box_.width());
        for (int i = 0; i * across <= run(); ++i) {
            canvas.line({x_of(i * across), box_.top}, {x_of(i * across), box_.bottom + 5}, rule);
            canvas.text({x_of(i * across), box_.bottom + 15}, fmt::format("{:g}", i * across), below);
        }
        const double up = round_step((high_ - low_) / 6);
        const double first = std::ceil(low_ / up);
        for (int i = 0; (first + i) * up <= high_; ++i) {
            const double y = (first + i) * up;
            canvas.line({box_.left - 5, y_of(y)}, {box_.right, y_of(y)}, rule);
            if (y_of(y) > box_.top + 18) canvas.text({box_.left - 9, y_of(y)}, fmt::format("{:g}", y), beside);
        }
        canvas.text({box_.left - 9, box_.top + 4}, "y (m)", beside);
        canvas.text({box_.left + box_.width() / 2, box_.bottom + 34},
                    "From the side: horizontal metres along the path. The body does not fit in the grey", below);
    }

    Box box_;
    std::span<const Vec3> points_;
    Ramp ramp_;
    std::vector<double> runs_{0}; // Horizontal metres up to each point.
    double low_;
    double high_;
};

void add_path_legend(Sheet& sheet, std::span<const Answer> answers, const Ramp& ramp) {
    sheet.legend_heading(answers.size() > max_paths_drawn ? fmt::format("The first {} paths", max_paths_drawn)
                                                          : "Paths");
    ramp.add_legend(sheet, "y");
    sheet.legend_symbol(Symbol::start, low_flight, "start");
    sheet.legend_symbol(Symbol::end, low_flight, "end");
    if (std::ranges::count(answers, PathStatus::complete, &Answer::status) < std::ssize(answers))
        sheet.legend_symbol(Symbol::cross, palette::alarm, "cannot be reached");
}

} // namespace

Result<Bytes> draw_paths(const Caption& caption, const FlightVolume& volume, std::span<const Answer> answers) {
    const auto drawn = answers.first(std::min(answers.size(), max_paths_drawn));
    std::set<std::uint32_t> islands;
    Bounds action;
    Ramp ramp{low_flight, high_flight};
    for (const Answer& answer : drawn) {
        if (const auto island = volume.island(answer.query.from)) islands.insert(*island);
        if (answer.status == PathStatus::partial) action.include(answer.query.to);
        for (const Vec3 point : answer.points) {
            action.include(point);
            ramp.include(point.y);
        }
    }
    const bool has_profile = drawn.size() == 1 && !drawn.front().points.empty();
    Sheet sheet{
        {caption.file, caption.title, caption.subtitle, frame(volume, action), has_profile ? profile_height : 0}};
    const LowestAir backdrop{volume, islands, sheet.view()};
    sheet.canvas().image(sheet.view().box, backdrop.image());

    const double weight = std::clamp(4 / std::sqrt(static_cast<double>(drawn.size()) + 1), 0.3, 1.0);
    for (const Answer& answer : drawn) draw_answer(sheet, volume, answer, ramp, weight);
    for (const Answer& answer : drawn) {
        if (answer.points.empty() || drawn.size() > max_paths_labelled) continue;
        sheet.label(sheet.view().at(answer.points.back()), fmt::format("{:.1f} m", answer.length),
                    {.colour = palette::ink, .bold = true});
    }
    sheet.close_map();
    if (!answers.empty()) add_path_legend(sheet, answers, ramp);
    backdrop.add_legend(sheet);
    if (has_profile) Profile{sheet.footer(), drawn.front().points, ramp}.draw(sheet.canvas(), volume);
    return sheet.canvas().finish();
}

} // namespace troupe::cli
