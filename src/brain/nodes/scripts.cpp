// The nodes that run expressions.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

struct RunScript {
    Expression code{};

    void fields(auto& f) { f("code", code, Help{"Such as: shots += 1; ready := false"}); }
    Status tick(Context& context) const {
        return context.evaluate(code).type != Type::unset ? Status::success : Status::failure;
    }
};

struct ScriptCondition {
    Expression code{};

    void fields(auto& f) { f("code", code, Help{"Such as: health < 20"}); }
    bool check(Context& context) const { return context.holds(code); }
};

struct Precondition {
    static constexpr Structure structure = patient_decorator;

    Expression test{};
    Status otherwise = Status::failure;

    void fields(auto& f) {
        f("if", test, Help{"Tested until the child has been entered"});
        f("else", otherwise, Help{"The result if it is false"});
    }
    Status run(Visit visit) const {
        const bool is_in = visit.runner.has(visit.node.child(), mark::running);
        return is_in || visit.runner.holds(test) ? visit.tick_child() : otherwise;
    }
};

/// What `_skipIf` and the other attributes of a node become.
struct Conditions {
    static constexpr Structure structure{};

    Expression failure_if{};
    Expression success_if{};
    Expression skip_if{};
    Expression only_while{};
    Expression on_success{};
    Expression on_failure{};
    Expression post{};
    Expression on_halted{};

    void fields(auto& f) {
        f("failureIf", failure_if, Optional{}, Help{"On entry: fails without running the child"});
        f("successIf", success_if, Optional{}, Help{"On entry: succeeds without running it"});
        f("skipIf", skip_if, Optional{}, Help{"On entry: is skipped"});
        f("while", only_while, Optional{}, Help{"At every tick: if false, aborts the child and is skipped"});
        f("onSuccess", on_success, Optional{}, Help{"Runs after a success"});
        f("onFailure", on_failure, Optional{}, Help{"Runs after a failure"});
        f("post", post, Optional{}, Help{"Runs after either"});
        f("onHalted", on_halted, Optional{}, Help{"Runs after an abort"});
    }

    Status run(Visit visit) const {
        const Status status = decide(visit);
        if (status == Status::success || status == Status::failure) {
            visit.runner.evaluate(status == Status::success ? on_success : on_failure);
            visit.runner.evaluate(post);
        }
        return status;
    }
    void halt(Context& context) const { context.evaluate(on_halted); }
    Tick next_event(Context& context) const { return only_while.given() ? context.next_poll() : never; }

private:
    Status decide(Visit visit) const {
        Runner& runner = visit.runner;
        if (visit.entering) {
            if (runner.holds(failure_if)) return Status::failure;
            if (runner.holds(success_if)) return Status::success;
            if (runner.holds(skip_if)) return Status::skipped;
        }
        if (!only_while.given() || runner.holds(only_while)) return visit.tick_child();
        if (!visit.entering) {
            runner.abort(visit.node.child(), visit.node);
            halt(runner);
        }
        return Status::skipped;
    }
};

} // namespace

void add_scripts(Registry& registry) {
    registry.add<RunScript>("Script", "Runs an expression; fails if it needs a key that is unset");
    registry.add<ScriptCondition>("ScriptCondition", "Succeeds if an expression is true");
    add_control<Precondition>(registry, "Precondition", "Runs its child if an expression is true");
    add_control<Conditions>(registry, "Conditions", "What _skipIf and its kin, written on any node, put around it");
}

} // namespace troupe::brain::detail
