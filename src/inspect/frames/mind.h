// What is kept of the inside of one agent, flow graph or smart object at one tick. Others are known by their names.
#pragma once

#include "life.h"
#include "sheets.h"

#include <troupe/brain/trace.h>

namespace troupe::inspect {

/// A brain::TraceEntry that has outlived its tick.
struct Move {
    brain::TraceKind kind{};
    std::uint32_t node = 0;
    std::uint32_t other = 0;
    std::string agent{};
    std::string value{};

    bool operator==(const Move&) const = default;
    void fields(auto& f) {
        f("kind", kind);
        f("node", node);
        f("other", other);
        f("agent", agent);
        f("value", value);
    }
};

/// A line of a Description.
struct Row {
    std::uint32_t depth = 0;
    std::string name{};
    std::string value{};

    bool operator==(const Row&) const = default;
    void fields(auto& f) {
        f("depth", depth);
        f("name", name);
        f("value", value);
    }
};

/// Somebody whom an agent has in mind, or suspects.
struct Known {
    std::string target{};
    Vec3 position{};
    std::string sense{};
    std::string attitude{};
    bool is_visible = false;
    bool is_attended = false;
    Tick sensed_at = 0;
    Tick forget_at = 0;
    float awareness = 1;

    bool operator==(const Known&) const = default;
    void fields(auto& f) {
        f("target", target);
        f("position", position);
        f("sense", sense);
        f("attitude", attitude);
        f("is_visible", is_visible);
        f("is_attended", is_attended);
        f("sensed_at", sensed_at);
        f("forget_at", forget_at);
        f("awareness", awareness);
    }
};

struct Heard {
    Vec3 position{};
    std::string source{};
    Tick tick = 0;

    bool operator==(const Heard&) const = default;
    void fields(auto& f) {
        f("position", position);
        f("source", source);
        f("tick", tick);
    }
};

struct Memory {
    std::vector<Known> contacts{};
    std::optional<Heard> noise{};

    bool operator==(const Memory&) const = default;
    void fields(auto& f) {
        f("contacts", contacts);
        f("noise", noise);
    }
};

struct Glance {
    std::string target{};
    Vec3 from{};
    Vec3 to{};
    float fraction = 1; ///< Below 1, where it was blocked.

    bool operator==(const Glance&) const = default;
    void fields(auto& f) {
        f("target", target);
        f("from", from);
        f("to", to);
        f("fraction", fraction);
    }
};

struct Travel {
    std::string status{};
    std::string hindrance{}; ///< "blocked", "queueing", "stuck" or nothing.
    Vec3 way{};
    std::vector<Vec3> path{};

    bool operator==(const Travel&) const = default;
    void fields(auto& f) {
        f("status", status);
        f("hindrance", hindrance);
        f("way", way);
        f("path", path);
    }
};

struct TestSheet {
    std::string title{};
    float weight = 0;

    bool operator==(const TestSheet&) const = default;
    void fields(auto& f) {
        f("title", title);
        f("weight", weight);
    }
};

struct PointSheet {
    Vec3 position{};
    float score = 0;
    bool is_picked = false;
    int dropped_by = -1;         ///< A test.
    std::vector<float> values{}; ///< By test. query::no_value for one that it has not had, too.
    std::vector<float> parts{};  ///< Of the score.

    bool operator==(const PointSheet&) const = default;
    void fields(auto& f) {
        f("position", position);
        f("score", score);
        f("is_picked", is_picked);
        f("dropped_by", dropped_by);
        f("values", values);
        f("parts", parts);
    }
};

/// A query that has ended.
struct QuerySheet {
    std::string name{};
    std::uint32_t number = 0;
    Tick tick = 0;
    std::uint32_t option = 0;
    std::uint32_t point_count = 0;
    std::uint32_t dropped_count = 0;
    std::vector<TestSheet> tests{};
    std::vector<PointSheet> points{}; ///< The picked, then the rest by score, then the dropped; not always all.

    bool operator==(const QuerySheet&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("number", number);
        f("tick", tick);
        f("option", option);
        f("point_count", point_count);
        f("dropped_count", dropped_count);
        f("tests", tests);
        f("points", points);
    }
};

struct Mind {
    std::string name{};
    Shared<TreeSheet> tree{}; ///< Null if it has no behaviour.
    Shared<std::vector<std::uint32_t>> running{};
    Shared<std::vector<Move>> trace{};
    Shared<std::vector<std::string>> keys{}; ///< In the tree's order.
    Shared<std::vector<Row>> states{};       ///< Of the running nodes.
    Shared<Life> life{};
    // These are null for all but agents.
    Shared<std::vector<Loan>> loans{};
    std::vector<Shared<TreeSheet>> borrowed_trees{}; ///< Those that the loans name.
    Shared<Memory> memory{};
    Shared<std::vector<Glance>> look{}; ///< Its last.
    Shared<Travel> travel{};
    Shared<QuerySheet> query{};
    Shared<std::vector<Row>> everything{}; ///< Only for one that is watched live.

    /// Each part that is stored, as a pointer to the member.
    static void for_each_part(const auto& visit) {
        visit(FieldName{"running"}, &Mind::running);
        visit(FieldName{"trace"}, &Mind::trace);
        visit(FieldName{"keys"}, &Mind::keys);
        visit(FieldName{"states"}, &Mind::states);
        visit(FieldName{"life"}, &Mind::life);
        visit(FieldName{"loans"}, &Mind::loans);
        visit(FieldName{"memory"}, &Mind::memory);
        visit(FieldName{"look"}, &Mind::look);
        visit(FieldName{"travel"}, &Mind::travel);
        visit(FieldName{"query"}, &Mind::query);
    }
};

} // namespace troupe::inspect
