#include <troupe/society/calendar.h>

#include <algorithm>
#include <cmath>

namespace troupe::society {

Tick Calendar::tick_at(double hours, const Clock& clock) const {
    const double ticks = (hours - hours_) / 24 * def_.day_seconds * clock.tick_rate;
    Clock then{start_ + static_cast<Tick>(std::clamp(ticks, 0.0, 1e17)), clock.tick_rate};
    // Rounding can leave it a tick short.
    for (int tries = 0; tries < 2 && this->hours(then) < hours; ++tries) ++then.now;
    return then.now;
}

float Calendar::daylight(const Clock& clock) const {
    constexpr double dawn = 6;
    constexpr double dusk = 20;
    const double hour = std::fmod(hours(clock), 24);
    return static_cast<float>(std::clamp(0.5 + std::min(hour - dawn, dusk - hour), 0.0, 1.0));
}

void Calendar::set(double hours, float day_seconds, const Clock& clock) {
    hours_ = hours;
    def_.day_seconds = day_seconds;
    start_ = clock.now;
}

Engagement engagement_at(const RoutineDef& routine, double hours) {
    const auto today = static_cast<std::int64_t>(std::floor(hours / 24));
    Engagement engagement{.ends = HUGE_VAL};
    double began = -HUGE_VAL;
    for (const Appointment& appointment : routine.day) {
        const int reach = appointment.days.empty() ? 2 : days_in_a_week + 1;
        for (std::int64_t day = today - reach; day <= today + reach; ++day) {
            const auto weekday = 1 + (day % days_in_a_week + days_in_a_week) % days_in_a_week;
            if (!appointment.days.empty() && std::ranges::count(appointment.days, weekday) == 0) continue;
            const double begins = 24 * static_cast<double>(day) + appointment.at;
            if (begins > hours) engagement.ends = std::min(engagement.ends, begins);
            // Of two at the same time the later in the list wins, so that a holiday can be added at the end.
            if (begins > hours || begins < began) continue;
            began = begins;
            engagement.appointment = &appointment;
        }
    }
    return engagement;
}

} // namespace troupe::society
