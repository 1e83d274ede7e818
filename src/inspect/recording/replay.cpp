// Running a recording again, and finding where it differs.
#include "recording_state.h"

#include <set>

namespace troupe::inspect {
namespace {

constexpr std::size_t faculty_count = FacultyHashes{}.size();

// Of all who differ, one in the earliest faculty, since that is the likeliest cause of the rest.
std::optional<Divergence> find_different_agent(World& world, const Frame& frame, const Proof& proof, bool is_loose) {
    std::optional<Divergence> first;
    std::set<std::string_view> recorded;
    Writer scratch;
    for (std::size_t slot = 0; slot < frame.cast->size(); ++slot) {
        const std::string& name = (*frame.cast)[slot].name;
        recorded.insert(name);
        const AgentId agent = world.find(name);
        if (!agent) return Divergence{frame.tick, name};
        const FacultyHashes hashes = Probe{world}.hashes(agent, scratch);
        for (std::size_t part = 0; part < faculty_count; ++part) {
            const auto faculty = static_cast<Faculty>(part);
            if (static_cast<std::uint16_t>(hashes[part]) == proof.digests[slot * faculty_count + part]) continue;
            if (is_loose && faculty == Faculty::behavior) continue;
            if (!first || faculty < first->faculty) first = Divergence{frame.tick, name, faculty};
        }
    }
    if (frame.left_out > 0) {
        const bool has_as_many = world.agents().size() == frame.cast->size() + frame.left_out;
        return has_as_many || first ? first : Divergence{frame.tick};
    }
    for (const AgentId agent : world.agents()) {
        if (!recorded.contains(world.name(agent))) return Divergence{frame.tick, std::string{world.name(agent)}};
    }
    return first;
}

} // namespace

Result<Replay> Recording::replay(World& world, FunctionRef<void(const Inputs&)> step) {
    if (first_save().empty()) return Error{state_->path, 0, "the recording was made for viewing only"};
    Replay replay;
    Writer scratch;
    Shared<Frame> frame;
    for (std::size_t index = 0; index < state_->end() && !replay.divergence; ++index) {
        Proof proof;
        const auto next = state_->read(index, frame, &proof);
        if (!next) return next.error();
        frame = *next;
        if (proof.digests.size() != frame->cast->size() * faculty_count)
            return Error{state_->path, 0, "the recording is malformed: a tick lacks its hashes"};
        if (!proof.save.empty()) {
            if (const auto loaded = world.load(proof.save); !loaded) return loaded.error().at(state_->path);
        } else if (index > 0) {
            // One that fails now shows as a difference.
            for (const KeyEdit& edit : proof.inputs.edits) static_cast<void>(apply(world, edit));
            Probe{world}.tap_collision(std::make_shared<AnswerKey>(std::move(proof.answers)));
            step(proof.inputs);
        }
        if (!replay.is_loose && Probe{world}.hash(scratch) == proof.hash) continue;
        replay.is_loose = replay.is_loose || index == 0;
        replay.divergence = find_different_agent(world, *frame, proof, replay.is_loose);
        if (!replay.divergence && !replay.is_loose) replay.divergence = Divergence{frame->tick};
    }
    return replay;
}

} // namespace troupe::inspect
