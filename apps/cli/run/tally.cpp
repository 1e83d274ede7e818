#include "run/tally.h"

#include "io/console.h"

#include <cmath>

namespace troupe::cli {
namespace {

constexpr std::size_t agents_per_job = 512;
constexpr std::size_t max_told_faults = 50;
constexpr double bucket_ratio = 1.01;

bool is_on_mesh(const NavMesh& mesh, Vec3 position) {
    // Far from the origin, a float itself is coarser than the tolerance.
    const float tolerance = 0.05f + 4 * std::numeric_limits<float>::epsilon() * length(position);
    if (!is_finite(position)) return false;
    const auto ground = mesh.locate(position, tolerance);
    return ground && distance(mesh.position(*ground), position) <= tolerance;
}

} // namespace

void Tally::add_positions(const World& world, const RollCall& roll, Scheduler& scheduler) {
    const NavMesh all_open = world.navmesh().with_all_open();
    for (const Attendee& attendee : roll) agents_[attendee.id];
    parallel_for(&scheduler, roll.size(), agents_per_job, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            AgentTally& agent = agents_[roll[i].id];
            const Vec3 position = roll[i].view.position;
            if (agent.position == position) continue;
            agent.walked += distance(agent.position.value_or(position), position);
            const bool needs_ground = roll[i].view.link.empty() && !roll[i].view.flies;
            const NavMesh& own = world.navmesh_of(roll[i].id);
            const NavMesh& ground = own.agent_size() == all_open.agent_size() ? all_open : own;
            agent.off_mesh = agent.off_mesh || (needs_ground && !is_on_mesh(ground, position));
            agent.position = position;
        }
    });
}

void Tally::add_events(const Events& events) {
    for (const AgentEvent& arrival : events.arrivals) ++agents_[arrival.agent].arrivals;
    for (const AgentEvent& stuck : events.stuck) agents_[stuck.agent].stuck = true;
    for (const sense::Percept& sighting : events.sightings) ++agents_[sighting.observer].sightings;
    faults_ += events.faults.size();
    troubles_ += events.troubles.size();
    for (const FaultEvent& fault : events.faults) {
        if (told_faults_.size() >= max_told_faults) break;
        const Diagnostic warning{Severity::warning, std::string{fault.file}, fault.line, std::string{fault.cause}};
        if (told_faults_.insert(warning.text()).second) print_diagnostics({&warning, 1});
    }
}

void TickTimes::add(double milliseconds) {
    ++histogram_[static_cast<int>(std::ceil(std::log(std::max(milliseconds, 1e-6)) / std::log(bucket_ratio)))];
    ++count_;
    total_ += milliseconds;
    max_ = std::max(max_, milliseconds);
}

double TickTimes::p99() const {
    std::size_t within = 0;
    for (const auto& [bucket, count] : histogram_) {
        within += count;
        if (100 * within >= 99 * count_) return std::min(max_, std::pow(bucket_ratio, bucket));
    }
    return 0;
}

} // namespace troupe::cli
