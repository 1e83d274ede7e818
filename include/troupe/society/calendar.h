// The time of day, and what people do at it.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>

#include <optional>
#include <string>
#include <vector>

namespace troupe::society {

inline constexpr int days_in_a_week = 7;

/// A note after a field of hours: a file may spell it as "6:30".
struct TimeOfDay {};

struct CalendarDef {
    float day_seconds = 96 * 60;
    float hour = 8;
    std::optional<float> night_light{};

    void fields(auto& f) {
        f("day_seconds", day_seconds, Range{1.0f, 1e9f}, Help{"Simulated seconds that a day lasts"});
        f("hour", hour, Range{0.0f, 1e6f}, TimeOfDay{}, Help{"At the start; 24 and more are later days"});
        f("night_light", night_light, Range{0.0f, 1.0f}, Help{"If given, the ambient light falls to this at night"});
    }
};

/// Hours are counted from the midnight that begins the first day.
class Calendar {
public:
    explicit Calendar(const CalendarDef& def = {}, Tick start = 0) : def_(def), start_(start), hours_(def.hour) {}

    const CalendarDef& def() const { return def_; }
    double hours(const Clock& clock) const {
        return hours_ + clock.seconds(clock.now - start_) * 24 / def_.day_seconds;
    }
    /// The first tick at which it is so late.
    Tick tick_at(double hours, const Clock& clock) const;
    /// From 0 at night to 1 by day. Dawn and dusk last an hour, around 6 and 20 o'clock.
    float daylight(const Clock& clock) const;
    /// From now on.
    void set(double hours, float day_seconds, const Clock& clock);

    void fields(auto& f) {
        f("def", def_);
        f("start", start_, Range{Tick{0}, Tick{1} << 60});
        f("hours", hours_, Range{0.0, 1e9});
    }

private:
    CalendarDef def_;
    Tick start_;
    double hours_; // At the start.
};

/// It lasts until the next of its routine begins.
struct Appointment {
    float at = 0;
    std::string activity{};
    std::string place{};
    std::vector<int> days{};

    void fields(auto& f) {
        f("at", at, Range{0.0f, 24.0f}, TimeOfDay{}, Help{"The hour at which one sets out for it"});
        f("do", activity, Help{"The name of a behaviour"});
        f("where", place, Help{"The name of the agent's relation that leads to the place"});
        f("days", days, Help{"Of the week, from 1 to 7; by default all"});
    }
};

struct RoutineDef {
    std::string name{};
    std::vector<Appointment> day{};
    float spread = 15;

    void fields(auto& f) {
        f("name", name);
        f("day", day);
        f("spread", spread, Range{0.0f, 720.0f}, Help{"Minutes by which each person is always early or late"});
    }
};

struct Engagement {
    const Appointment* appointment = nullptr;
    double ends = 0; ///< In hours.
};

/// The routine must have an appointment.
Engagement engagement_at(const RoutineDef& routine, double hours);

} // namespace troupe::society
