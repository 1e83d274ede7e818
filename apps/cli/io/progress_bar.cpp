#include "io/progress_bar.h"

#include "io/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace troupe::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::size_t bar_width = 30;
constexpr std::string_view erase_line = "\r\x1b[K";

} // namespace

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (shown_) print_aside(erase_line);
}

void ProgressBar::show(std::size_t done, std::size_t total) {
    if (!on_terminal_ || done == 0 || total == 0) return;
    const std::scoped_lock lock{mutex_};
    const Clock::time_point now = Clock::now();
    if (now - last_drawn_ < redraw_interval) return;
    last_drawn_ = now;
    shown_ = true;

    const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
    const double seconds_left = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    const std::string filled(static_cast<std::size_t>(share * bar_width), '#');
    print_aside(fmt::format("{}{} [{:-<{}}] {:3.0f}%, {:.0f} s left", erase_line, label_, filled, bar_width,
                            100 * share, seconds_left));
}

} // namespace troupe::cli
