// The Planner node: takes the most pressing goal, finds the cheapest steps to it, and runs them.
#include "commons.h"
#include "name_lists.h"
#include "nodes/builtin.h"

#include <troupe/brain/setup.h>
#include <troupe/core/inline_vector.h>

#include <fmt/core.h>

namespace troupe::brain::detail {
namespace {

void link_planner(const Node& node, Linker& linker);
void explain_planner(const Brain& brain, const Node& node, Describer& describer);

/// Of a goal or a step.
struct Standing {
    float worth = -1; ///< Its priority, or its cost in the last search. Negative if it is out of the running.
    Tick barred_until = 0;

    void fields(auto& f) {
        f("worth", worth, Range{-1.0f, std::numeric_limits<float>::max()});
        f("barred_until", barred_until);
    }
};

struct Fact {
    static constexpr Structure structure = leaf_structure(Role::fact, Role::planner);

    Expression is{};
    AnyOut key{};

    void fields(auto& f) {
        f("is", is, Optional{}, Help{"When it is true. Without this it is the bool key of its name, which Steps set"});
    }
    void prepare(Setup& setup) {
        const Attribute* const name = setup.attribute("name");
        if (!is.given() && name != nullptr) setup.bind_key(key, name->value, {Type::boolean}, name->line);
    }
    bool holds(Context& context) const { return is.given() ? context.holds(is) : is_true(context.get(key)); }
};

struct Goal {
    static constexpr Structure structure = leaf_structure(Role::goal, Role::planner);
    static constexpr bool keeps_state = true;
    using State = Standing;

    std::string wants{};
    Expression priority{};
    Pattern wanted{};

    void fields(auto& f) {
        f("wants", wants, Required{}, Help{"The Facts that must be true, and with a ! those that must be false"});
        f("priority", priority, Optional{}, Help{"The highest above 0 wins, and of equals the first; by default 1"});
    }
};

struct Step {
    static constexpr Structure structure{.min_children = 0, .role = Role::step, .parent = Role::planner};
    static constexpr bool keeps_state = true;
    using State = Standing;

    std::string needs{};
    std::string effects{};
    Expression cost{};
    Expression when{};
    Move move{};

    void fields(auto& f) {
        f("requires", needs, Help{"The Facts that must be true before it, and with a ! those that must be false"});
        f("effects", effects, Required{}, Help{"The Facts that it makes true or, with a !, false"});
        f("cost", cost, Optional{}, Help{"Worked out as each search begins; by default 1"});
        f("when", when, Optional{},
          Help{"What must hold for it to be planned or to go on, and no Step can bring about"});
    }
    bool is_possible(Context& context) const { return !when.given() || context.holds(when); }
    static Status run(Visit visit, State& /*state*/) {
        return visit.node.is_leaf() ? Status::success : visit.tick_child();
    }
};

/// -1 if the expression gives no number.
float worth_of(Context& context, const Expression& code) {
    if (!code.given()) return 1;
    const std::optional<double> number = as_number(context.evaluate(code));
    return number ? static_cast<float>(std::max(*number, 0.0)) : -1;
}

struct Planner {
    static constexpr Structure structure{.max_children = Structure::many,
                                         .positional = true,
                                         .role = Role::planner,
                                         .members = Role::step,
                                         .link = link_planner,
                                         .explain = explain_planner};
    static constexpr std::uint16_t no_goal = 0xffff;
    /// Goals and steps are known by their places among their kind.
    struct State {
        Tick due = 0; ///< The next look at the goals.
        Facts start{};
        std::uint32_t spent = 0;
        InlineVector<std::uint16_t, 16> plan{}; ///< What is left of it. A longer one is planned again from there.
        std::uint16_t goal = no_goal;
        bool is_searching = false;

        void fields(auto& f) {
            f("due", due);
            f("start", start);
            f("spent", spent, Range{0U, 1'000'000U});
            f("plan", plan);
            f("goal", goal);
            f("is_searching", is_searching);
        }
    };

    float interval = 0.5f;
    float retry = 5;
    std::uint32_t budget = 100;
    std::uint32_t max_work = 10'000;
    bool announce = true;
    std::uint32_t index = 0;
    std::vector<const Node*> facts{};
    std::vector<const Node*> goals{};
    std::vector<const Node*> steps{};

    void fields(auto& f) {
        f("interval", interval, any_seconds, Help{"Seconds between looks at the goals while a Step runs"});
        f("retry", retry, any_seconds,
          Help{"Seconds for which a Step that failed, or a Goal with no plan, is left out"});
        f("budget", budget, Range{1U, 1'000'000U},
          Help{"States that a tick may expand; the search goes on in the next"});
        f("max_work", max_work, Range{1U, 1'000'000U}, Help{"States after which a Goal counts as having no plan"});
        f("announce", announce, Help{"Whether starting a Step names what the agent is doing, as SetState does"});
    }

    Status run(Visit visit, State& state) const;
    void halt(Context& context) const { Runner::of(context).commons().searches.close({context.self().index, index}); }
};

/// One Planner during one tick.
class Planning {
public:
    Planning(const Planner& planner, Visit visit, Planner::State& state)
        : planner_(planner), runner_(visit.runner), node_(visit.node), state_(state), budget_(planner.budget) {}

    Status run() {
        const Node* const running = runner_.running_child(node_);
        if (running != nullptr && runner_.now() < state_.due) {
            if (const std::optional<Status> status = tick_step(*running)) return *status;
        }
        while (true) {
            if (const std::optional<Status> status = review()) return *status;
            if (state_.is_searching && !search()) return Status::running;
            if (state_.plan.empty()) continue;
            // What a plan that has gone wrong needs is sought in the next tick, so that no tick can go round for ever.
            const Node* const step = next_step();
            if (step == nullptr) return drop_plan();
            if (const std::optional<Status> status = tick_step(*step)) return *status;
        }
    }

private:
    Standing& standing(const Node& node) const { return runner_.state<Standing>(node); }
    bool is_barred(const Node& node) const { return runner_.now() < standing(node).barred_until; }
    void bar(const Node& node) const {
        standing(node).barred_until = runner_.now() + std::max<Tick>(runner_.ticks(planner_.retry), 1);
    }
    const Node* goal() const { return state_.goal < planner_.goals.size() ? planner_.goals[state_.goal] : nullptr; }
    bool is_met(const Node& goal) const { return object_of<Goal>(goal).wanted.holds_in(facts_); }

    void sense() {
        facts_ = {};
        for (std::size_t fact = 0; fact < planner_.facts.size(); ++fact) {
            if (object_of<Fact>(*planner_.facts[fact]).holds(runner_)) facts_.add(fact);
        }
    }

    Status drop_plan(const Node* cause = nullptr) {
        if (const Node* step = runner_.running_child(node_)) runner_.abort(*step, cause != nullptr ? *cause : node_);
        if (std::exchange(state_.is_searching, false)) planner_.halt(runner_);
        state_.plan.clear();
        return Status::running;
    }

    /// Settles which goal to pursue, and asks for a plan if there is none. Returns how the tick ends, if it does here.
    std::optional<Status> review() {
        sense();
        state_.due = runner_.now() + runner_.ticks(planner_.interval);
        if (goal() != nullptr && is_met(*goal())) {
            drop_plan(goal());
            return Status::success;
        }
        std::uint16_t best = Planner::no_goal;
        bool wants_anything = false;
        for (std::size_t place = 0; place < planner_.goals.size(); ++place) {
            const Node& one = *planner_.goals[place];
            const float priority = standing(one).worth =
                is_met(one) ? -1 : worth_of(runner_, object_of<Goal>(one).priority);
            wants_anything = wants_anything || priority > 0;
            if (priority <= 0 || is_barred(one)) continue;
            if (best == Planner::no_goal || priority > standing(*planner_.goals[best]).worth)
                best = static_cast<std::uint16_t>(place);
        }
        if (std::exchange(state_.goal, best) != best) drop_plan(goal());
        if (goal() == nullptr) return wants_anything ? Status::failure : Status::success;
        if (runner_.has(node_, mark::draining)) return Status::running;
        if (state_.is_searching || !state_.plan.empty()) return std::nullopt;
        if (has_finished_a_step_) return Status::running;
        request();
        return std::nullopt;
    }

    void request() {
        state_.is_searching = true;
        state_.start = facts_;
        state_.spent = 0;
        for (const Node* node : planner_.steps) {
            const auto& step = object_of<Step>(*node);
            standing(*node).worth = !is_barred(*node) && step.is_possible(runner_) ? worth_of(runner_, step.cost) : -1;
        }
    }

    /// False if it needs more ticks.
    bool search() {
        const auto [search, is_new] = runner_.commons().searches.open({runner_.self().index, node_.index});
        if (is_new) {
            search.clear();
            for (const Node* node : planner_.steps) {
                Move move = object_of<Step>(*node).move;
                move.cost = standing(*node).worth;
                if (move.cost >= 0) search.add(move);
            }
            search.begin(state_.start, object_of<Goal>(*goal()).wanted);
        }
        const std::uint32_t limit = std::min(state_.spent + budget_, planner_.max_work);
        const PlanSearch::Outcome outcome = search.advance_to(limit);
        state_.spent = static_cast<std::uint32_t>(search.expansions());
        budget_ = std::min(budget_, limit - state_.spent);
        if (outcome == PlanSearch::Outcome::pending && state_.spent < planner_.max_work) return false;

        if (outcome != PlanSearch::Outcome::found) bar(*goal());
        for (std::size_t i = 0;
             outcome == PlanSearch::Outcome::found && i < search.plan().size() && !state_.plan.full(); ++i)
            state_.plan.push_back(static_cast<std::uint16_t>(search.plan()[i]));
        state_.is_searching = false;
        planner_.halt(runner_);
        return true;
    }

    /// Null if the world has changed under it.
    const Node* next_step() const {
        if (state_.plan[0] >= planner_.steps.size()) return nullptr;
        const Node* const node = planner_.steps[state_.plan[0]];
        const Node* const running = runner_.running_child(node_);
        const auto& step = object_of<Step>(*node);
        // One that is running may have used up what it required.
        const bool is_ready = running != nullptr ? running == node : step.move.needs.holds_in(facts_);
        return is_ready && step.is_possible(runner_) ? node : nullptr;
    }

    /// Returns how the tick ends, if it does here.
    std::optional<Status> tick_step(const Node& step) {
        if (planner_.announce && !runner_.has(step, mark::running))
            runner_.outlet().set_state(Name::borrowed(runner_.program().sources[step.index].label.c_str()));
        const Status status = runner_.tick(step);
        if (status == Status::running) return status;
        has_finished_a_step_ = status == Status::success;
        if (status != Status::success || state_.plan.empty()) {
            bar(step);
            drop_plan();
            return std::nullopt;
        }
        state_.plan.erase(state_.plan.begin());
        const Pattern& effects = object_of<Step>(step).move.effects;
        for (std::size_t fact = 0; fact < planner_.facts.size(); ++fact) {
            if (effects.yes.has(fact) || effects.no.has(fact))
                runner_.set(object_of<Fact>(*planner_.facts[fact]).key, to_cell(effects.yes.has(fact)));
        }
        return std::nullopt;
    }

    const Planner& planner_;
    Runner& runner_;
    const Node& node_;
    Planner::State& state_;
    std::uint32_t budget_;
    Facts facts_{};
    bool has_finished_a_step_ = false;
};

Status Planner::run(Visit visit, State& state) const { return Planning{*this, visit, state}.run(); }

void link_planner(const Node& node, Linker& linker) {
    auto& planner = linker.object<Planner>(node);
    planner.index = node.index;
    planner.facts = linker.named_children(node, Role::fact);
    planner.goals = linker.named_children(node, Role::goal);
    planner.steps = linker.named_children(node, Role::step);
    if (planner.goals.empty()) linker.error(node, "a Planner needs a Goal");
    if (planner.facts.size() > max_facts)
        return linker.error(node, fmt::format("a Planner can have at most {} Facts", max_facts));
    const auto pattern_of = [&](const Node& user, std::string_view list) {
        Pattern pattern;
        read_names(list, planner.facts, "Fact", user, linker,
                   [&](std::size_t fact, bool value) { pattern.add(fact, value); });
        if (pattern.is_contradictory())
            linker.error(user, fmt::format("'{}' has a Fact both true and false", excerpt(list)));
        return pattern;
    };
    for (const Node* child : planner.goals) {
        auto& goal = linker.object<Goal>(*child);
        goal.wanted = pattern_of(*child, goal.wants);
    }
    for (std::uint32_t place = 0; place < planner.steps.size(); ++place) {
        const Node& child = *planner.steps[place];
        auto& step = linker.object<Step>(child);
        step.move = {.needs = pattern_of(child, step.needs), .effects = pattern_of(child, step.effects), .id = place};
    }
}

void explain_planner(const Brain& brain, const Node& node, Describer& describer) {
    const auto& planner = object_of<Planner>(node);
    const auto& state = brain.at<Planner::State>(node.state);
    const auto name_at = [&](const std::vector<const Node*>& nodes, std::size_t place) {
        return place < nodes.size() ? brain.program->label(*nodes[place]) : "none";
    };
    const auto list_worths = [&](std::string_view heading, const std::vector<const Node*>& nodes) {
        describer.group(heading, [&] {
            for (const Node* one : nodes) {
                const float worth = brain.at<Standing>(one->state).worth;
                describer.add(brain.program->label(*one), worth >= 0 ? to_text(worth) : "left out");
            }
        });
    };
    std::string plan;
    for (const std::uint16_t step : state.plan)
        plan.append(plan.empty() ? "" : " > ").append(name_at(planner.steps, step));
    describer("goal", name_at(planner.goals, state.goal));
    describer("plan", state.is_searching ? "searching" : plan);
    describer("expanded", state.spent);
    list_worths("priorities", planner.goals);
    list_worths("costs", planner.steps);
}

} // namespace

void add_planner(Registry& registry) {
    add_control<Planner>(registry, "Planner",
                         "Plans and runs Steps towards a Goal. Succeeds when that is met or none is wanted, and fails "
                         "when none has a plan");
    add_part<Fact>(registry, "Fact", "Something that is true or false. It needs a name");
    add_part<Goal>(registry, "Goal", "A state of affairs to bring about. It needs a name");
    add_control<Step>(registry, "Step", "Runs its nodes in order. It needs a name");
}

} // namespace troupe::brain::detail
