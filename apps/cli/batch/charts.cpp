#include "batch/charts.h"

#include "batch/markup.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace troupe::cli {
namespace {

constexpr double chart_width = 340;
constexpr double left = 48;
constexpr double right = chart_width - 14;
constexpr double top = 10;
constexpr double line_height = 16;
constexpr double letter_width = 6.5;

/// From values to pixels.
struct Scale {
    double least = 0;
    double most = 1;
    double from = 0;
    double to = 1;

    double operator()(double value) const { return from + (value - least) / (most - least) * (to - from); }
};

/// 1, 2 or 5 times a power of ten, and at least `rough`.
double round_step(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough) return factor * power;
    }
    return 10 * power;
}

std::vector<double> ticks_on(const Scale& scale, double min_step = 0) {
    constexpr int max_steps = 6;
    const double step = std::max(round_step((scale.most - scale.least) / max_steps), min_step);
    const double first = std::ceil(scale.least / step - 1e-9);
    std::vector<double> ticks;
    for (int i = 0; i <= max_steps; ++i) {
        const double tick = (first + i) * step;
        if (tick <= scale.most + 1e-9 * step) ticks.push_back(tick);
    }
    return ticks;
}

std::string grid_lines(const Scale& y, bool in_percent, double min_step = 0) {
    std::string shapes;
    for (const double tick : ticks_on(y, min_step)) {
        shapes += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", left, y(tick), right);
        shapes +=
            svg_label(left - 6, y(tick) + 4, "end", in_percent ? fmt::format("{:g}%", 100 * tick) : to_text(tick));
    }
    return shapes;
}

/// None unless they are all numbers, and not all the same.
std::optional<std::vector<double>> as_numbers(std::span<const std::string> steps) {
    std::vector<double> numbers;
    for (const std::string& step : steps) {
        const auto number = parse_number(step);
        if (!number || std::abs(*number) > 1e100) return std::nullopt;
        numbers.push_back(*number);
    }
    return std::ranges::min(numbers) < std::ranges::max(numbers) ? std::optional{numbers} : std::nullopt;
}

class LinePlot {
public:
    explicit LinePlot(const LineChart& chart) : chart_(&chart), xs_(chart.steps.size()), order_(xs_.size()) {
        const auto numbers = as_numbers(chart.steps);
        is_numeric_ = numbers.has_value();
        Scale x{-0.5, static_cast<double>(xs_.size()) - 0.5, left, right};
        if (numbers) x = {std::ranges::min(*numbers), std::ranges::max(*numbers), left + 14, right - 14};
        for (std::size_t i = 0; i < xs_.size(); ++i) xs_[i] = x(numbers ? (*numbers)[i] : static_cast<double>(i));
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {}, [&](std::size_t i) { return xs_[i]; });
        if (!chart.shows_rates) fit_height();
    }

    std::string draw() const {
        std::string shapes = grid_lines(y_, chart_->shows_rates) + step_labels();
        double below = bottom + 2 * line_height;
        shapes += svg_label((left + right) / 2, below, "middle", chart_->key, 44);
        for (const Series& series : chart_->series) {
            shapes += marks(series);
            if (series.name.empty()) continue;
            below += line_height;
            shapes += fmt::format(R"(<circle cx="{}" cy="{}" r="4" fill="{}"/>)", left + 4, below - 4, series.colour);
            shapes += svg_label(left + 14, below, "start", series.name, 40);
        }
        return figure(chart_->caption, chart_width, below + 8, shapes);
    }

private:
    static constexpr double bottom = 170;

    bool has_interval(const Estimate& point) const { return chart_->shows_intervals && std::isfinite(point.high); }

    void fit_height() {
        double least = std::numeric_limits<double>::infinity();
        double most = -least;
        for (const Series& series : chart_->series) {
            for (const auto& point : series.points) {
                if (!point) continue;
                least = std::min(least, has_interval(*point) ? point->low : point->value);
                most = std::max(most, has_interval(*point) ? point->high : point->value);
            }
        }
        if (least > most) return;
        const double margin = std::max({(most - least) / 12, std::abs(most) / 1000, 1e-3});
        y_ = {least - margin, most + margin, bottom, top};
    }

    /// Those that would overlap the one before are left out.
    std::string step_labels() const {
        const auto room = static_cast<std::size_t>((right - left) / letter_width) / xs_.size();
        const std::size_t max_letters = std::max<std::size_t>(room, 8) - 2;
        std::string shapes;
        double taken = 0;
        for (const std::size_t i : order_) {
            const double half = letter_width * static_cast<double>(std::min(chart_->steps[i].size(), max_letters)) / 2;
            if (xs_[i] - half < taken) continue;
            shapes += svg_label(xs_[i], bottom + line_height, "middle", chart_->steps[i], max_letters);
            taken = xs_[i] + half + 2;
        }
        return shapes;
    }

    std::string marks(const Series& series) const {
        std::string line;
        std::string shapes;
        for (const std::size_t i : order_) {
            const auto& point = series.points[i];
            if (!point) continue;
            line += fmt::format("{:.1f},{:.1f} ", xs_[i], y_(point->value));
            if (has_interval(*point))
                shapes += fmt::format(R"(<path d="M{:.1f} {:.1f}V{:.1f}"/>)", xs_[i], y_(point->low), y_(point->high));
            shapes += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5"><title>{}: {:.4g}{}</title></circle>)",
                                  xs_[i], y_(point->value), escaped(chart_->steps[i]),
                                  point->value * (chart_->shows_rates ? 100 : 1), chart_->shows_rates ? "%" : "");
        }
        if (is_numeric_) shapes += fmt::format(R"(<polyline fill="none" points="{}"/>)", line);
        return fmt::format(R"(<g fill="{0}" stroke="{0}" stroke-width="1.5">{1}</g>)", series.colour, shapes);
    }

    const LineChart* chart_;
    std::vector<double> xs_;
    std::vector<std::size_t> order_; // From left to right.
    bool is_numeric_ = false;
    Scale y_{0, 1, bottom, top};
};

} // namespace

std::string draw(const LineChart& chart) { return LinePlot{chart}.draw(); }

std::string draw_histogram(std::string_view caption, std::span<const double> values) {
    constexpr double bottom = 120;
    constexpr double max_bars = 30;
    const auto [least, most] = std::ranges::minmax(values);
    const bool are_whole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const double step = std::max(round_step(std::max((most - least) / max_bars, 1e-6)), are_whole ? 1.0 : 0.0);
    // A bar for one whole number stands over it, not beside it.
    const double start = are_whole && step == 1 ? least - 0.5 : std::floor(least / step) * step;
    const auto bar_of = [&](double value) { return static_cast<std::size_t>(std::max((value - start) / step, 0.0)); };
    std::vector<double> counts(bar_of(most) + 1);
    for (const double value : values) ++counts[bar_of(value)];

    const auto bars = static_cast<double>(counts.size());
    const Scale x{start, start + step * bars, left, right};
    const Scale y{0, std::ranges::max(counts), bottom, top};
    const double width = (right - left) / bars;
    std::string shapes = grid_lines(y, false, 1);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        shapes += fmt::format(
            R"(<rect class="bar" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}</title></rect>)",
            left + width * static_cast<double>(i) + 0.5, y(counts[i]), width - 1, bottom - y(counts[i]), counts[i]);
    }
    for (const double tick : ticks_on(x, are_whole ? 1 : 0))
        shapes += svg_label(x(tick), bottom + line_height, "middle", to_text(tick));
    return figure(caption, chart_width, bottom + line_height + 8, shapes);
}

std::string draw_rate(const Estimate& rate, std::string_view colour) {
    const Scale x{0, 1, 6, 246};
    return fmt::format(R"(<svg class="rate" aria-hidden="true" viewBox="0 0 252 16">)"
                       R"(<path class="grid" d="M6 8H246M6 2V14M126 0V16M246 2V14"/>)"
                       R"(<path stroke="{0}" stroke-width="3" d="M{1:.1f} 8H{2:.1f}"/>)"
                       R"(<circle fill="{0}" cx="{3:.1f}" cy="8" r="4.5"/></svg>)",
                       colour, x(rate.low), x(rate.high), x(rate.value));
}

} // namespace troupe::cli
