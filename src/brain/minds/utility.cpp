// A utility selector: each option's score is its weight times its considerations, and the best one runs.
#include "cells.h"
#include "compile/linker.h"
#include "nodes/builtin.h"

#include <troupe/brain/setup.h>

#include <cmath>

namespace troupe::brain::detail {
namespace {

enum class Curve : std::uint8_t { linear, square, root, smooth, bell, step };
constexpr auto enum_names(Curve /*curve*/) {
    return std::array<std::string_view, 6>{"linear", "square", "root", "smooth", "bell", "step"};
}

void link_utility(const Node& node, Linker& linker);
void explain_utility(const Brain& brain, const Node& node, Describer& describer);

struct Consider {
    static constexpr Structure structure = leaf_structure(Role::consideration, Role::option);
    static constexpr bool keeps_state = true;
    struct State {
        float factor = 0;

        void fields(auto& f) { f("factor", factor); }
    };

    Expression value{};
    float from = 0;
    float to = 1;
    Curve curve = Curve::linear;
    std::string points{};
    std::vector<float> heights{};

    void fields(auto& f) {
        f("value", value, Help{"What it looks at; an unset value gives 0"});
        f("from", from, Help{"The value at the start of the curve; it may be above 'to'"});
        f("to", to, Help{"The value at its end"});
        f("curve", curve, Help{"How the factor goes from 0 to 1; a bell is 1 in the middle, a step from there on"});
        f("points", points, Help{"A curve of your own: evenly spaced factors, such as 0 0.1 1 0.5"});
    }
    void prepare(Setup& setup) {
        if (from == to) setup.error(setup.line(), "Consider's 'from' and 'to' must differ");
        for (const std::string& word : split_words(points))
            heights.push_back(static_cast<float>(std::clamp(parse_number(word).value_or(-1), -1.0, 2.0)));
        if (heights.size() == 1 || std::ranges::any_of(heights, [](float height) { return height < 0 || height > 1; }))
            setup.error(setup.line(), "Consider's 'points' are two or more numbers from 0 to 1");
    }

    float factor(Context& context) const {
        const std::optional<double> number = as_number(context.evaluate(value));
        if (!number) return 0;
        const auto x = static_cast<float>(std::clamp((*number - from) / (static_cast<double>(to) - from), 0.0, 1.0));
        if (!heights.empty()) {
            const float place = x * static_cast<float>(heights.size() - 1);
            const std::size_t left = std::min(static_cast<std::size_t>(place), heights.size() - 2);
            return heights[left] + (heights[left + 1] - heights[left]) * (place - static_cast<float>(left));
        }
        switch (curve) {
        case Curve::square: return x * x;
        case Curve::root: return std::sqrt(x);
        case Curve::smooth: return x * x * (3 - 2 * x);
        case Curve::bell: return 16 * x * x * (1 - x) * (1 - x);
        case Curve::step: return x >= 0.5f ? 1 : 0;
        case Curve::linear: break;
        }
        return x;
    }
};

struct Option {
    static constexpr Structure structure{.role = Role::option, .parent = Role::utility};
    static constexpr bool keeps_state = true;
    struct State {
        float score = 0;
        Tick barred_until = 0;

        void fields(auto& f) {
            f("score", score);
            f("barred_until", barred_until);
        }
    };

    In<float> weight{1.0f};
    In<float> commit{0.0f};

    void fields(auto& f) {
        f("weight", weight, Range{0.0f, 1e6f}, Help{"Its score when every factor is 1"});
        f("commit", commit, any_seconds, Help{"Seconds for which no other option can replace it"});
    }
    static Status run(Visit visit, State& /*state*/) { return visit.runner.tick(*body_of(visit.node)); }
};

struct Utility {
    static constexpr Structure structure{.max_children = Structure::many,
                                         .role = Role::utility,
                                         .members = Role::option,
                                         .link = link_utility,
                                         .explain = explain_utility};
    using State = Deadline; // Of the next scoring.

    float interval = 0.25f;
    float inertia = 0.2f;
    float spread = 0;
    float retry = 1;
    bool announce = true;

    void fields(auto& f) {
        f("interval", interval, any_seconds, Help{"Seconds between scorings; 0 is every tick"});
        f("inertia", inertia, Range{0.0f, 100.0f}, Help{"The share by which another must beat the running option"});
        f("spread", spread, Range{0.0f, 1.0f}, Help{"Picks at random among those within this share of the best"});
        f("retry", retry, any_seconds, Help{"Seconds for which an option that failed is left out"});
        f("announce", announce, Help{"Whether starting an Option names what the agent is doing, as SetState does"});
    }

    Status run(Visit visit, State& state) const {
        Runner& runner = visit.runner;
        const Node* current = runner.running_child(visit.node);
        if (current == nullptr || runner.now() >= state.until) current = choose(visit, state, current);
        while (current != nullptr) {
            const Status status = runner.tick(*current);
            if (status == Status::running || status == Status::success) return status;
            runner.state<Option::State>(*current).barred_until = runner.now() + std::max<Tick>(runner.ticks(retry), 1);
            current = choose(visit, state, nullptr);
        }
        return Status::failure;
    }

private:
    static float score(Runner& runner, const Node& option) {
        auto& state = runner.state<Option::State>(option);
        state.score = runner.now() < state.barred_until ? 0 : runner.get(object_of<Option>(option).weight).value_or(0);
        for (const Node& child : children(option)) {
            if (child.role != Role::consideration) continue;
            state.score *= runner.state<Consider::State>(child).factor = object_of<Consider>(child).factor(runner);
        }
        return state.score;
    }

    /// Null if none scores above 0. If it is not `current`, that has been aborted.
    const Node* choose(Visit visit, State& state, const Node* current) const {
        Runner& runner = visit.runner;
        float best = 0;
        for (const Node& option : children(visit.node)) best = std::max(best, score(runner, option));
        state.until = runner.now() + runner.ticks(interval);
        const float enough = best * (1 - spread);
        const auto score_of = [&](const Node& option) { return runner.state<Option::State>(option).score; };
        if (current != nullptr && score_of(*current) > 0 && score_of(*current) * (1 + inertia) >= enough)
            return current;

        const Node* chosen = nullptr;
        std::uint32_t rivals = 0;
        for (const Node& option : children(visit.node)) {
            if (score_of(option) <= 0 || score_of(option) < enough) continue;
            ++rivals;
            if (rivals == 1 || (spread > 0 && runner.random().below(rivals) == 0)) chosen = &option;
        }
        if (current != nullptr) runner.abort(*current, chosen != nullptr ? *chosen : visit.node);
        if (chosen == nullptr) return nullptr;
        const float commit = runner.get(object_of<Option>(*chosen).commit).value_or(0);
        state.until = std::max(state.until, runner.now() + runner.ticks(commit));
        if (announce) runner.outlet().set_state(Name::borrowed(runner.program().sources[chosen->index].label.c_str()));
        return chosen;
    }
};

void link_utility(const Node& node, Linker& linker) { linker.named_children(node, Role::option); }

void explain_utility(const Brain& brain, const Node& node, Describer& describer) {
    for (const Node& option : children(node)) {
        describer.group(brain.program->label(option), [&] {
            read_fields(brain.at<Option::State>(option.state), describer);
            for (const Node& child : children(option)) {
                if (child.role != Role::consideration) continue;
                const NodeSource& source = brain.program->sources[child.index];
                // Attributes are in the order of their names, so the value is the last.
                const std::string subject = source.ports.substr(source.ports.rfind("value=") + 6);
                describer.add(source.label.empty() ? subject : source.label,
                              brain.at<Consider::State>(child.state).factor);
            }
        });
    }
}

} // namespace

void add_utility(Registry& registry) {
    add_control<Utility>(registry, "Utility",
                         "Runs the Option with the best score, and ends when one succeeds or none scores above 0");
    add_control<Option>(registry, "Option", "Runs its nodes in order. It needs a name");
    add_part<Consider>(registry, "Consider", "Multiplies its Option's score by a factor from 0 to 1");
}

} // namespace troupe::brain::detail
