// Who goes through a doorway when. The two ways take turns, and those of one way merge like the teeth of a zip.
#pragma once

#include "hindrance.h"

#include <memory_resource>
#include <vector>

namespace troupe::motion {

/// The queues are drawn up anew at every tick from what each walker knows of its own doorway, so there is nothing
/// here to save, and one that is removed or sent elsewhere frees its place without telling anybody.
class DoorwayQueues {
public:
    explicit DoorwayQueues(std::pmr::memory_resource* memory) : users_(memory), uses_(memory), gates_(memory) {}

    /// Sets everyone's turn and speed.
    void call(std::span<Body> bodies, std::span<Trip> trips, float unit, float step);

private:
    struct User {
        static constexpr std::uint32_t none = ~0U;

        Body* body;
        Trip* trip;
        std::uint32_t entry = none; ///< In `gates_`.
        std::uint32_t exit = 0;
        float metres = 0; ///< To the entry; negative beyond it.
    };
    /// A mouth as one user found it.
    struct Use {
        std::int32_t x;
        std::uint32_t index; ///< Twice the user's, and one more for the exit.
    };
    /// Seconds since any who go through a mouth, either way, last got on.
    struct Traffic {
        float called = infinity;
        float passing = infinity; ///< Without those who still walk up to it.

        void include(const Traffic& more) { *this = {std::min(called, more.called), std::min(passing, more.passing)}; }
    };
    /// A mouth with all who use it.
    struct Gate {
        Mouth mouth;
        std::uint32_t leavers = 0; ///< The layers of those who have been called, and will come out here.
        std::uint32_t users = 0;
        std::uint32_t file_size = 0; ///< How many of the leavers come in single file.
        float claim = -infinity;     ///< The most seconds that any has waited to go in, with its priority.
        Traffic traffic{};
    };

    void find_gates(float unit);
    void take_stock(float unit, float step);
    void serve(std::span<const User> queue, float step);
    /// Returns the speed of one that waits behind so many others, and could go at `in_file` if called.
    float call_or_hold(const User& user, float ahead, float in_file);

    std::pmr::vector<User> users_;
    std::pmr::vector<Use> uses_;
    std::pmr::vector<Gate> gates_;
};

/// Undoes what the last call() worked out for a walker.
void leave_queue(Body& body);

/// What is left of a preferred velocity in the queue. One that is too near to a mouth backs away from it.
Vec2 heed_doorway(const Body& body, Vec2 preferred);

/// Metres a second that keep a walker behind those who are ahead of it in its file, or back away from it.
float speed_in_file(const Company& company, const Body& body);

} // namespace troupe::motion
