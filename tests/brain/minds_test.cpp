// State machines, schedules, the utility selector and the planner.
#include "support/rig.h"

#include <troupe/brain/plan.h>

#include <gtest/gtest.h>
#include <support/results.h>

#include <limits>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

constexpr std::string_view sentry = R"(<StateMachine>
    <Transition to='Dead' when='dead'/>
    <State name='Idle'><Transition to='Combat/Melee' on='ambush'/><Transition to='Combat' on='enemy'/><Act id='idle'/></State>
    <State name='Combat'><Transition to='Idle' wait='1'/>
      <StateMachine>
        <State name='Shoot'><Transition to='Melee' after='failure'/><Act id='shoot' ticks='1' then='failure'/></State>
        <State name='Melee'><Transition to='Idle' on='won'/><Act id='melee'/></State>
      </StateMachine></State>
    <State name='Dead'/></StateMachine>)";

TEST(StateMachines, FollowMessagesEndingsTimeAndConditions) {
    Rig rig{sentry};
    EXPECT_EQ(rig.tick(2), "[Idle] +idle");
    rig.post("enemy");
    EXPECT_EQ(rig.tick(), "!idle [Combat] [Shoot] +shoot");
    EXPECT_EQ(rig.tick(9), "-shoot [Melee] +melee");
    EXPECT_EQ(rig.tick(), "!melee [Idle] +idle");
    rig.set("dead", true);
    EXPECT_EQ(rig.tick(5), "!idle [Dead]");
}

TEST(StateMachines, LeadIntoAndOutOfInnerOnes) {
    Rig rig{sentry};
    rig.tick();
    rig.post("won");
    rig.post("ambush");
    EXPECT_EQ(rig.tick(3), "!idle [Combat] [Melee] +melee");
    rig.post("won");
    EXPECT_EQ(rig.tick(), "!melee [Idle] +idle");
}

TEST(StateMachines, WithHistoryComeBackWhereTheyWere) {
    Rig rig{R"(<TimeLimit seconds='0.2'><StateMachine history='true' announce='false'>
        <State name='A'><Transition to='B' after='success'/><Say text='a'/></State><State name='B'><Act id='b'/></State>
      </StateMachine></TimeLimit>)"};
    EXPECT_EQ(rig.tick(4), "a +b !b failure +b");
}

TEST(Schedules, AreChosenByBitsAndInterruptedOnlyByTheirMask) {
    Rig rig{R"(<Schedules announce='false'>
        <Bit name='enemy' when='sees'/><Bit name='hurt' on='hit'/><Bit name='noise' on='bang'/>
        <Schedule name='Flinch' needs='hurt'><Act id='flinch' ticks='0'/></Schedule>
        <Schedule name='Chase' needs='enemy' interrupts='hurt !enemy' on_failure='Rage'><Say text='hey'/><Act id='run' ticks='3' then='failure'/></Schedule>
        <Schedule name='Idle' interrupts='enemy'><Act id='idle'/></Schedule>
        <Schedule name='Rage'><Act id='rage'/></Schedule></Schedules>)"};
    EXPECT_EQ(rig.tick(), "+idle");
    rig.post("bang");
    EXPECT_EQ(rig.tick(), "");
    EXPECT_EQ(rig.describe().find("running.Schedules.noise")->value, "true");
    rig.set("sees", true);
    EXPECT_EQ(rig.tick(), "!idle hey +run");
    rig.post("hit");
    EXPECT_EQ(rig.tick(), "!run +flinch -flinch success");
    EXPECT_EQ(rig.tick(4), "hey +run -run +rage");
}

TEST(Utility, RunsTheBestOptionAndKeepsItUnlessClearlyBeaten) {
    Rig rig{R"(<Utility interval='0' inertia='0.2'>
        <Option name='Eat'><Consider value='hunger' to='100' curve='square'/><Act id='eat'/></Option>
        <Option name='Work' weight='0.25'><Act id='work'/></Option></Utility>)"};
    EXPECT_EQ(rig.tick(), "[Work] +work");
    rig.set("hunger", 54);
    EXPECT_EQ(rig.tick(), "");
    EXPECT_EQ(rig.describe().find("running.Utility.Eat.hunger")->value, "0.2916");
    rig.set("hunger", 56);
    EXPECT_EQ(rig.tick(), "!work [Eat] +eat");
    rig.set("hunger", 47);
    EXPECT_EQ(rig.tick(), "");
    rig.set("hunger", 45);
    EXPECT_EQ(rig.tick(), "!eat [Work] +work");
}

TEST(Utility, KnowsItsCurves) {
    for (const auto& [curve, factor] : std::vector<std::pair<std::string, std::string>>{{"curve='linear'", "0.25"},
                                                                                        {"curve='root'", "0.5"},
                                                                                        {"curve='smooth'", "0.15625"},
                                                                                        {"curve='bell'", "0.5625"},
                                                                                        {"curve='step'", "0"},
                                                                                        {"points='1 0.5 0'", "0.75"},
                                                                                        {"from='1' to='0'", "0.75"}}) {
        Rig rig{"<Utility><Option name='A'><Consider name='it' value='0.25' " + curve +
                "/><AlwaysRunning/></Option>"
                "<Option name='B'><AlwaysRunning/></Option></Utility>"};
        rig.tick();
        EXPECT_EQ(rig.describe().find("running.Utility.A.it")->value, factor) << curve;
    }
}

TEST(Utility, LeavesOutAnOptionThatHasFailedForAWhile) {
    Rig rig{
        R"(<Utility interval='0' retry='0.5' announce='false'><Option name='A'><Act id='a' ticks='0' then='failure'/></Option>
               <Option name='B' weight='0.1'><Act id='b'/></Option></Utility>)"};
    EXPECT_EQ(rig.tick(5), "+a -a +b");
    EXPECT_EQ(rig.tick(), "!b +a -a +b");
}

std::string hunter(const std::string& settings = {}) {
    return "<Planner announce='false' " + settings + R"(>
        <Fact name='armed'/><Fact name='near'/><Fact name='fed'/><Fact name='safe' is='!wolf'/>
        <Goal name='Eat' wants='fed'/><Goal name='Live' wants='safe' priority='9'/>
        <Step name='Arm' effects='armed'><Act id='arm' ticks='1'/></Step>
        <Step name='Stalk' effects='near'><Act id='stalk' ticks='0'/></Step>
        <Step name='Shoot' requires='armed near' effects='fed !armed' when='!night'><Act id='shoot' ticks='0' _failureIf='jammed'/></Step>
        <Step name='Buy' effects='fed' cost='price'><Act id='buy' ticks='0'/></Step>
        <Step name='Hide' effects='safe'><Act id='hide'/></Step></Planner>)";
}

TEST(Planner, RunsTheCheapestPlanAtTheCostsOfTheMoment) {
    Rig dear{hunter()};
    dear.set("price", 4);
    EXPECT_EQ(dear.tick(), "+arm");
    EXPECT_EQ(dear.describe().find("running.Planner.plan")->value, "Arm > Stalk > Shoot");
    EXPECT_EQ(dear.tick(), "-arm +stalk -stalk +shoot -shoot success");
    EXPECT_EQ(dear.get("armed"), Value{false});
    for (const char* change : {"price", "night"}) {
        Rig other{hunter()};
        other.set("price", 4);
        other.set(change, 2);
        EXPECT_EQ(other.tick(), "+buy -buy success");
    }
}

TEST(Planner, PlansAgainWhenAStepFailsOrAGoalPresses) {
    Rig rig{hunter("interval='0'")};
    rig.set("price", 4);
    rig.set("jammed", true);
    EXPECT_EQ(rig.tick(), "+arm");
    rig.set("wolf", true);
    EXPECT_EQ(rig.tick(), "!arm +hide");
    rig.set("wolf", false);
    EXPECT_EQ(rig.tick(), "!hide success");
    EXPECT_EQ(rig.tick(2), "+arm -arm +stalk -stalk +buy -buy success");
}

TEST(Planner, SpreadsASearchOverTicksEvenAcrossSaves) {
    Rig rig{hunter("budget='1'")};
    rig.set("price", 4);
    int ticks = 1;
    for (; rig.tick().empty() && ticks < 20; ++ticks) must(rig.load(rig.save()));
    EXPECT_GE(ticks, 3);
    EXPECT_EQ(rig.describe().find("running.Planner.plan")->value, "Arm > Stalk > Shoot");
}

TEST(Brains, EachCanBeANodeInEveryOther) {
    const std::vector<std::pair<std::string, std::string>> kinds{
        {"<Sequence>", "</Sequence>"},
        {"<StateMachine announce='false'><State name='s'>", "</State></StateMachine>"},
        {"<Schedules announce='false'><Schedule name='s'>", "</Schedule></Schedules>"},
        {"<Utility announce='false'><Option name='o'>", "</Option></Utility>"},
        {"<Planner announce='false'><Fact name='f'/><Goal name='g' wants='f'/><Step name='s' effects='f'>",
         "</Step></Planner>"}};
    for (const auto& [outer, outer_end] : kinds) {
        for (const auto& [inner, inner_end] : kinds) {
            Rig rig{
                std::string{outer}.append(inner).append("<Act id='a' ticks='1'/>").append(inner_end).append(outer_end)};
            EXPECT_EQ(rig.tick(2), "+a -a success") << outer << inner;
        }
    }
}

TEST(Brains, WithAWrongNameOrPlaceDoNotLoad) {
    for (const auto& [nodes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"<StateMachine><State name='Chase'><Transition to='Chace' on='x'/></State></StateMachine>",
              "no State 'Chace'; did you mean 'Chase'?"},
             {"<StateMachine><Wait seconds='1'/></StateMachine>", "put it in <State>"},
             {"<Sequence><Option name='a'><AlwaysSuccess/></Option></Sequence>", "belongs directly in <Utility>"},
             {"<Schedules><Schedule name='a' needs='hurt'><AlwaysSuccess/></Schedule></Schedules>", "no Bit 'hurt'"},
             {"<Planner><Fact name='a'/><Goal name='g' wants='a !a'/><Step name='s' effects='a'/></Planner>",
              "both true and false"}})
        EXPECT_TRUE(fails_with(compile(file_of(nodes), test_nodes()), cause)) << nodes;
}

constexpr int fact_count = 7;
constexpr double never = std::numeric_limits<double>::infinity();

unsigned bit_of(const FactValue& value) { return 1U << std::stoi(value.fact); }

bool holds(const std::vector<FactValue>& values, unsigned state) {
    return std::ranges::all_of(values, [&](const FactValue& one) { return ((state & bit_of(one)) != 0) == one.value; });
}

unsigned changed_by(const std::vector<FactValue>& values, unsigned state) {
    for (const FactValue& one : values) state = one.value ? state | bit_of(one) : state & ~bit_of(one);
    return state;
}

double cheapest_by_relaxing(const PlanProblem& problem) {
    std::vector<double> costs(1U << fact_count, never);
    costs[changed_by(problem.start, 0)] = 0;
    double best = never;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (unsigned state = 0; state < costs.size(); ++state) {
            if (costs[state] == never) continue;
            if (holds(problem.goal, state)) best = std::min(best, costs[state]);
            for (const PlanAction& action : problem.actions) {
                double& next = costs[changed_by(action.effects, state)];
                if (!holds(action.needs, state) || costs[state] + action.cost >= next) continue;
                next = costs[state] + action.cost;
                has_changed = true;
            }
        }
    }
    return best;
}

TEST(Plans, CostWhatAnExhaustiveSearchFinds) {
    Random random{5};
    const auto some = [&](float share) {
        std::vector<FactValue> values;
        for (int fact = 0; fact < fact_count; ++fact) {
            if (random.chance(share)) values.push_back({std::to_string(fact), random.chance(0.6f)});
        }
        return values;
    };
    int found = 0;
    for (int round = 0; round < 200; ++round) {
        PlanProblem problem{.start = some(0.5f), .goal = some(0.6f)};
        for (int action = 0; action < 12; ++action)
            problem.actions.push_back({"a", random.below(9) / 2.0, some(0.25f), some(0.3f)});
        const Plan plan = must(find_plan(problem));
        unsigned state = changed_by(problem.start, 0);
        double cost = 0;
        for (const std::size_t step : plan.steps) {
            ASSERT_TRUE(holds(problem.actions[step].needs, state));
            state = changed_by(problem.actions[step].effects, state);
            cost += problem.actions[step].cost;
        }
        ASSERT_EQ(plan.found, holds(problem.goal, state));
        ASSERT_EQ(plan.found ? cost : never, cheapest_by_relaxing(problem));
        found += plan.found ? 1 : 0;
    }
    EXPECT_GT(found, 60);
    EXPECT_LT(found, 190);
}

} // namespace
} // namespace troupe::brain::test
