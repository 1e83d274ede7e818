// What a page can say. Each is a JSON object with a `type`; web/src/link/protocol.ts has the other side.
#pragma once

#include "desk.h"

#include <variant>

namespace troupe::inspect {

/// It has taken in a frame, and can have another.
struct AckOrder {
    static constexpr std::string_view type = "ack";

    void fields(auto& /*f*/) {}
};

struct PaceOrder {
    static constexpr std::string_view type = "pace";

    std::optional<bool> is_paused{};
    float speed = 1;
    int steps = 0;

    void fields(auto& f) {
        f("is_paused", is_paused);
        f("speed", speed, Range{0.01f, 32.0f});
        f("steps", steps, Range{0, 100'000});
    }
};

struct SeekOrder {
    static constexpr std::string_view type = "seek";

    std::optional<std::uint32_t> frame{}; ///< None: always the newest.
    bool is_playing = false;              ///< Then it stops at breakpoints on the way.

    void fields(auto& f) {
        f("frame", frame);
        f("is_playing", is_playing);
    }
};

struct WatchOrder {
    static constexpr std::string_view type = "watch";

    std::string name{};       ///< Of an agent or a flow graph.
    bool wants_minds = false; ///< The senses and paths of all whose minds are kept.
    bool wants_navmesh = false;
    std::optional<Vec3> focus{};

    void fields(auto& f) {
        f("name", name);
        f("wants_minds", wants_minds);
        f("wants_navmesh", wants_navmesh);
        f("focus", focus);
    }
};

struct BreakpointsOrder {
    static constexpr std::string_view type = "breakpoints";

    std::vector<Breakpoint> all{};

    void fields(auto& f) { f("all", all); }
};

struct EditOrder {
    static constexpr std::string_view type = "edit";

    KeyEdit edit{};

    void fields(auto& f) { f("edit", edit); }
};

struct InputOrder {
    static constexpr std::string_view type = "input";

    std::optional<play::Input> input{}; ///< None leaves the player to its bot.
    bool is_playing = false; ///< False in the menu and the inspector. Then it takes the player from no other page.

    void fields(auto& f) {
        f("input", input);
        f("is_playing", is_playing);
    }
};

struct ChooseOrder {
    static constexpr std::string_view type = "choose";

    Choice choice{};

    void fields(auto& f) { f("choice", choice); }
};

struct AskOrder {
    static constexpr std::string_view type = "ask";

    std::uint32_t id = 0; ///< Comes back with the answer.
    Question question{};

    void fields(auto& f) {
        f("id", id);
        f("topic", question.topic);
        f("words", question.words);
    }
};

using Order = std::variant<AckOrder, PaceOrder, SeekOrder, WatchOrder, BreakpointsOrder, EditOrder, InputOrder,
                           ChooseOrder, AskOrder>;

/// Safe on any bytes.
Result<Order> parse_order(std::string_view message);

} // namespace troupe::inspect
