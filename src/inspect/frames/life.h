// What is kept of an agent's, or an object's, part in a living world. Others are known by their names.
#pragma once

#include <troupe/core/ids.h>
#include <troupe/core/math.h>
#include <troupe/society/knowledge.h>
#include <troupe/world/detail.h>

#include <string>
#include <vector>

namespace troupe::inspect {

/// A relation, as one of its ends sees it.
struct Tie {
    std::string name{};
    std::string other{};
    float value = 0;
    bool is_incoming = false;

    bool operator==(const Tie&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("other", other);
        f("value", value);
        f("is_incoming", is_incoming);
    }
};

/// An appointment of a routine.
struct DayEntry {
    float at = 0; ///< The hour, with this agent's lateness.
    std::string activity{};
    std::string place{}; ///< Where its relation leads; empty if nowhere.
    std::vector<int> days{};
    bool is_current = false;

    bool operator==(const DayEntry&) const = default;
    void fields(auto& f) {
        f("at", at);
        f("activity", activity);
        f("place", place);
        f("days", days);
        f("is_current", is_current);
    }
};

/// What an agent knows of a deed, beside who really did it.
struct Belief {
    std::string deed{};
    std::string doer{};
    std::string victim{};
    std::string suspect{};
    society::Source source{};
    std::string teller{};
    Tick tick = 0; ///< Of the deed.
    bool has_shouted = false;
    bool has_reported = false;
    bool is_dismissed = false;

    bool operator==(const Belief&) const = default;
    void fields(auto& f) {
        f("deed", deed);
        f("doer", doer);
        f("victim", victim);
        f("suspect", suspect);
        f("source", source);
        f("teller", teller);
        f("tick", tick);
        f("has_shouted", has_shouted);
        f("has_reported", has_reported);
        f("is_dismissed", is_dismissed);
    }
};

struct Life {
    Detail detail = Detail::full;
    std::vector<Tie> ties{};
    std::uint32_t tie_count = 0; ///< It can be more than are listed.
    std::string routine{};
    std::vector<DayEntry> day{};
    std::vector<Belief> beliefs{};

    bool operator==(const Life&) const = default;
    void fields(auto& f) {
        f("detail", detail);
        f("ties", ties);
        f("tie_count", tie_count);
        f("routine", routine);
        f("day", day);
        f("beliefs", beliefs);
    }
};

/// A claim on a smart object, and the tree that came with it.
struct Loan {
    std::string object{};
    std::string behavior{};
    int place = -1;
    Vec3 spot{};
    Tick since = 0;
    bool is_occupying = false;
    bool is_paused = false;
    std::string tree{}; ///< A TreeSheet's id.
    std::vector<std::uint32_t> running{};

    bool operator==(const Loan&) const = default;
    void fields(auto& f) {
        f("object", object);
        f("behavior", behavior);
        f("place", place);
        f("spot", spot);
        f("since", since);
        f("is_occupying", is_occupying);
        f("is_paused", is_paused);
        f("tree", tree);
        f("running", running);
    }
};

} // namespace troupe::inspect
