#include "traveller.h"

#include "trip.h"

namespace troupe::motion {
namespace {

constexpr float same_place = 0.02f; // Metres.
constexpr float deepest_dale = 50;  // Metres by which the ground can stray from a straight leg.

} // namespace

Progress Traveller::progress_at(float along) const {
    const Milepost* const ahead =
        &*std::ranges::upper_bound(path.begin() + 1, path.end() - 1, along, {}, &Milepost::metres);
    const float leg = ahead->metres - ahead[-1].metres;
    return {ahead, leg > 0 ? std::clamp((along - ahead[-1].metres) / leg, 0.0f, 1.0f) : 1};
}

Vec3 Traveller::exact_position(const Clock& clock, const NavMesh& mesh) const {
    if (!walks()) return position;
    const Progress progress = progress_at(metres_at(clock));
    const Vec3 point = progress.point();
    if (progress.ahead->ends_link) return point;
    const auto is_there = [&](const Location& place) {
        return length(flat(mesh.position(place) - point)) < same_place;
    };
    const std::optional<Location> near = mesh.locate(point, 1);
    if (near && is_there(*near)) return mesh.position(*near);
    // Over a hill or a dale, only a walk tells which floor it is on.
    for (const Vec3 from : {progress.behind().point, progress.ahead->point}) {
        const std::optional<Location> start = mesh.locate(from);
        const Location reached = start ? mesh.ray_cast(*start, point).end : Location{};
        if (start && is_there(reached)) return mesh.position(reached);
    }
    const std::optional<Location> nearest = near ? near : mesh.locate(point, deepest_dale);
    return nearest ? mesh.position(*nearest) : point;
}

void Traveller::halt(const Clock& clock, const NavMesh& mesh) {
    if (!walks()) return;
    const Progress progress = progress_at(metres_at(clock));
    const Vec3 nearer_end = progress.share < 0.5f ? progress.behind().point : progress.ahead->point;
    position = progress.ahead->ends_link ? nearer_end : exact_position(clock, mesh);
    facing = progress.heading(facing);
    path = std::pmr::vector<Milepost>{path.get_allocator()};
    metres = end = speed = 0;
}

bool Traveller::is_sound() const {
    const auto is_modest = [](Vec3 point) { return length(point) <= 1e8f; };
    return is_modest(position) && length(facing) < 2 && is_valid(order) && !has_goal(outcome) && path.size() != 1 &&
           (status != MoveStatus::moving || walks()) &&
           (status != MoveStatus::planning || !walks() || (has_news && wishes.halts)) && length(wishes.facing) < 2 &&
           std::ranges::all_of(path, is_modest, &Milepost::point) &&
           std::ranges::is_sorted(path, {}, &Milepost::metres);
}

} // namespace troupe::motion
