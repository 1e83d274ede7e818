// What agents queue while they think.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/motion/formation_def.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace troupe::nodes {

/// Who gets a broadcast, as its sender regards them. The level's flow graphs get only what is for the `level`.
enum class Audience : std::uint8_t { friends, faction, enemies, all, level };

constexpr auto enum_names(Audience /*audience*/) {
    return std::array<std::string_view, 5>{"friends", "faction", "enemies", "all", "level"};
}

/// Something that an agent does to the world. Acts are queued while agents think, and settled in a fixed order.
struct Act {
    enum class Kind : std::uint8_t {
        noise,
        state,
        log,
        notice,
        fault,
        message,
        broadcast,
        start_task,
        abort_task,
        open_link,
        close_link,
        lead,
        join,
        leave,
        disband,
        ask_turn,
        end_turn,
        forget,
        grudge,
        close_eyes,
        open_eyes,
        announce,
        lock_detail,
        relate,
        unrelate,
        claim,
        release,
        open_door,
        commit,
        shout,
        report,
        dismiss,
        teleport,
        revive,
        vanish,
        take_role,
        claim_spot,
        share_out
    };

    Kind kind = Kind::log;
    AgentId agent{};
    AgentId other{};          ///< A leader, a recipient, a victim, or the object that is asked.
    EntityId subject{};       ///< Where a relation starts.
    float range = 0;          ///< Of a noise or a broadcast, a formation's spacing, seconds, or a relation's value.
    std::uint32_t number = 0; ///< A task's id, a fault's line, the users of a scope, roles, a lane or an incident.
    brain::Name text{};
    brain::Name details{}; ///< A task's, or a fault's file.
    brain::Cell value{};
    motion::Shape shape{};
    Audience audience{};
    Vec2 facing{}; ///< After a teleport; zero for as it was.

    static Act of(const brain::Fault& fault, EntityId who) {
        return {.kind = Kind::fault,
                .agent = who,
                .number = static_cast<std::uint32_t>(fault.line),
                .text = fault.cause,
                .details = fault.file};
    }
};

} // namespace troupe::nodes
