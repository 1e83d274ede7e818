// CryEngine's nodes that move, turn and animate an agent, and those that are left to the host.
#include "../cells.h"
#include "translator.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::brain::detail {
namespace {

/// The key that holds a place.
std::string place(const Cry& node, std::string_view attribute) {
    const std::string_view name =
        node.choice(attribute, {"Target", "AttentionTarget", "RefPoint", "ReferencePoint", "Cover", "LastOp"});
    if (name == "LastOp") node.warning("Troupe keeps no last operand, and takes the reference point", attribute);
    return name.ends_with("Target") ? "{AttentionTarget}" : name == "Cover" ? "{Cover}" : "{RefPoint}";
}

Element set(const Cry& node, std::string key, std::string value) {
    return node.make("SetBlackboard", {{"output_key", std::move(key)}, {"value", std::move(value)}});
}

/// A flyer has no stances, and that is no failure.
Element stance(const Cry& node, std::string_view attribute) {
    const std::string name{
        node.choice(attribute, {"Stand", "Relaxed", "Alerted", "Crouch", "Stealth", "Prone", "LowCover", "HighCover"})};
    const bool is_low = name == "Crouch" || name == "Stealth" || name == "Prone" || name == "LowCover";
    return node.make(
        "ForceSuccess", {},
        node.sequence(set(node, "Stance", name), node.make("SetStance", {{"stance", is_low ? "crouch" : "stand"}})));
}

/// Faces a place for as long as it is known, and never ends.
Element keep_facing(const Cry& node, std::string target) {
    return node.make("RetryUntilSuccessful", {{"num_attempts", "-1"}},
                     node.make("KeepFacing", {{"target", std::move(target)}}));
}

struct Firing {
    std::string mode{};   ///< Empty for none.
    std::string weapon{}; ///< Empty for the best.
    bool is_one_burst = false;
};

Firing firing(const Cry& node) {
    const std::string_view mode =
        node.choice("fireMode", {"Off", "Burst", "Continuous", "Forced", "Aim", "Secondary", "SecondarySmoke", "Melee",
                                 "Kill", "BurstWhileMoving", "PanicSpread", "BurstDrawFire", "MeleeForced",
                                 "BurstSwipe", "BurstSnipe", "AimSweep", "BurstOnce"});
    if (mode == "Off") return {};
    if (mode.starts_with("Aim")) return {"aim"};
    if (mode.starts_with("Secondary")) return {"forced", mode == "Secondary" ? "frag" : "smoke"};
    if (mode == "Kill") node.warning("'Kill' is taken as ordinary fire, which can miss", "fireMode");
    return {mode.ends_with("Forced") || mode == "PanicSpread" ? "forced" : "clear",
            mode.starts_with("Melee") ? "melee" : "", mode == "BurstOnce"};
}

/// Aims for the rest of its duration.
Element shoot_one_burst(const Cry& node, Element fire) {
    const std::string never_over = "1e9";
    Element clock = node.make("Wait", {{"seconds", std::string{fire.value("seconds")}}});
    Element aiming =
        node.make("Shoot", {{"target", std::string{fire.value("target")}}, {"mode", "aim"}, {"seconds", never_over}});
    fire.set("seconds", never_over);
    fire.set("once", "true");
    fire.set("whole_burst", "true");
    return node.make("cry.Parallel", {{"successMode", "any"}}, std::move(clock),
                     node.sequence(std::move(fire), std::move(aiming)));
}

Element shoot(const Cry& node) {
    const Firing how = firing(node);
    const bool is_local = to_lower(node.text("at")) == "localspaceposition";
    if (is_local) node.warning("a local position is taken as straight at the target", "at");
    Element fire = node.make(
        "Shoot", {{"target", is_local ? "" : place(node, "at")},
                  {"mode", how.mode.empty() ? "aim" : how.mode},
                  {"weapon", how.weapon},
                  {"seconds", to_text(node.number("duration"))},
                  {"patience",
                   node.number("aimObstructedTimeout", -1, {-1, 1e6}) >= 0 ? node.text("aimObstructedTimeout") : ""}});
    if (how.is_one_burst) fire = shoot_one_burst(node, std::move(fire));
    return node.find("stance") != nullptr ? node.sequence(stance(node, "stance"), std::move(fire)) : std::move(fire);
}

Element shoot_in_flight(const Cry& node) {
    return node.make("Fire", {{"weapon", node.flag("useSecondaryWeapon") ? "secondary" : ""}},
                     node.make("AlwaysRunning"));
}

Element crouch_if(const Cry& node, bool is_low) {
    return node.make("ForceSuccess", {}, node.make("SetStance", {{"stance", is_low ? "crouch" : "stand"}}));
}

Element is_in_cover(const Cry& node) { return node.make("IsAt", {{"target", "{Cover}"}, {"radius", "1.5"}}); }

Element shoot_from_cover(const Cry& node) {
    return node.sequence(is_in_cover(node), node.make("Cleanup", {}, node.sequence(crouch_if(node, false), shoot(node)),
                                                      crouch_if(node, true)));
}

Element keep_low(const Cry& node) {
    const double half = node.number("variation", 0) / 2;
    const bool is_timed = parse_number(node.text("duration")).has_value();
    return node.sequence(is_in_cover(node), crouch_if(node, true),
                         is_timed ? node.make("Wait", {{"seconds", to_text(node.number("duration") + half)},
                                                       {"deviation", to_text(half)}})
                                  : node.make("AlwaysRunning"));
}

Element use_once(const Cry& node, std::string weapon, std::string mode) {
    return node.make("Shoot", {{"weapon", std::move(weapon)},
                               {"mode", std::move(mode)},
                               {"once", "true"},
                               {"seconds", to_text(node.number("timeout", 3))}});
}

Element query(const Cry& node) {
    const bool is_cover = node.choice("register", {"Cover", "RefPoint"}) == "Cover";
    return node.make(
        "RunQuery",
        {{"query", node.required("name")}, {"result", is_cover ? "{Cover}" : "{RefPoint}"}, {"_is_borrowed", "true"}});
}

Element move(const Cry& node) {
    constexpr double min_tolerance = 0.3;
    const double tolerance = std::max(node.number("stopWithinDistance", 0, {0, 1000}) +
                                          std::max(node.number("lengthToTrimFromThePathEnd", 0, {-1000, 1000}), 0.0),
                                      min_tolerance);
    const double variation = node.number("stopDistanceVariation", 0, {0, 1000});
    Element walk = node.make("MoveTo", {{"target", place(node, "to")},
                                        {"gait", to_lower(node.choice("speed", {"Run", "Walk", "Sprint"}))},
                                        {"tolerance", to_text(tolerance)},
                                        {"variation", variation > 0 ? to_text(variation) : ""}});
    const Firing how = firing(node);
    if (how.is_one_burst) node.warning("on the move, 'BurstOnce' is taken as 'Burst'", "fireMode");
    const bool looks = to_lower(node.text("bodyOrientation")) == "fullytowardsaimorlook";
    if (!how.mode.empty()) {
        walk = node.make("Fire", {{"mode", how.mode}, {"weapon", how.weapon}}, std::move(walk));
    } else if (node.flag("strafe") || looks) {
        walk = node.make("SimpleParallel", {}, std::move(walk), keep_facing(node, "{AttentionTarget}"));
    }
    return node.find("stance") != nullptr ? node.sequence(stance(node, "stance"), std::move(walk)) : std::move(walk);
}

Element stop(const Cry& node) { return node.make("Stop", {{"wait", node.flag("waitUntilStopped") ? "true" : ""}}); }

Element teleport(const Cry& node) {
    node.warning("Troupe knows no camera, so Teleport goes to the reference point even in the player's view");
    return node.make("ForceSuccess", {}, node.make("Teleport", {{"to", "{RefPoint}"}}));
}

Element face(const Cry& node, std::string target, std::string_view tolerance, double usual_degrees) {
    return node.make("Face", {{"target", std::move(target)},
                              {"tolerance", to_text(node.number(tolerance, usual_degrees, {0, 180}))}});
}

Element aim(const Cry& node) {
    const std::string target = place(node, "at");
    Element hold = node.find("durationOnceWithinThreshold") != nullptr
                       ? node.make("Wait", {{"seconds", to_text(node.number("durationOnceWithinThreshold"))}})
                       : node.make("AlwaysRunning");
    return node.make("ForceSuccess", {},
                     node.sequence(face(node, target, "angleThreshold", 2),
                                   node.make("SimpleParallel", {}, std::move(hold), keep_facing(node, target))));
}

Element look(const Cry& node) {
    return to_lower(node.text("at")) == "closestgroupmember" ? node.make("KeepFacingFellow")
                                                             : keep_facing(node, place(node, "at"));
}

Element fly(const Cry& node) {
    // A 2 stands for the first waypoint.
    const bool from_nearest =
        node.text("startPathFromClosestLocation") != "2" && node.flag("startPathFromClosestLocation");
    Element route = node.make("FollowRoute", {{"speed", to_text(node.number("desiredSpeed", 15, {0, 100}))},
                                              {"tolerance", to_text(node.number("pathRadius", 1, {0, 1000}))},
                                              {"mode", node.flag("loopAlongPath") ? "loop" : "once"},
                                              {"from_nearest", from_nearest ? "true" : ""}});
    Element all = node.sequence(std::move(route));
    if (node.flag("goToRefPoint")) all.children.push_back(node.make("MoveTo", {{"target", "{RefPoint}"}}));
    for (const char* signal : {"ArrivedCloseToPathEnd", "ArrivedAtPathEnd"})
        all.children.push_back(node.make("Send", {{"message", signal}}));
    return all;
}

/// A task's details, followed by those attributes that are given and that only the host can honour.
std::string with_hints(const Cry& node, std::string details, std::initializer_list<std::string_view> attributes) {
    for (const std::string_view name : attributes) {
        if (node.find(name) != nullptr) details += fmt::format("; {}={}", name, node.text(name));
    }
    return details;
}

Element animate(const Cry& node) {
    Element play = node.make("PlayAnimation", {{"animation", with_hints(node, node.required("name"), {"urgent"})}});
    if (node.flag("loop"))
        play = node.make("Repeat", {{"num_cycles", "-1"}}, node.make("ForceSuccess", {}, std::move(play)));
    if (!node.flag("setBodyDirectionTowardsAttentionTarget")) return play;
    return node.make("SimpleParallel", {}, std::move(play), keep_facing(node, "{AttentionTarget}"));
}

Element communicate(const Cry& node) {
    const std::string sound =
        with_hints(node, node.required("name"), {"channel", "expiry", "minSilence", "ignoreSound", "ignoreAnim"});
    Element play =
        node.make("PlaySound", {{"sound", sound}, {"wait", node.flag("waitUntilFinished", true) ? "" : "false"}});
    if (node.find("timeout") != nullptr)
        play = node.make("TimeLimit", {{"seconds", to_text(node.number("timeout"))}}, std::move(play));
    return node.make("ForceSuccess", {}, std::move(play));
}

Element tell_host(const Cry& node, std::string action, std::string details) {
    return node.make(
        "ForceSuccess", {},
        node.make("HostAction", {{"action", std::move(action)}, {"details", std::move(details)}, {"wait", "false"}}));
}

Element bubble(const Cry& node) {
    const std::string message = node.required("message");
    Element both =
        node.sequence(node.flag("balloon", true) ? tell_host(node, "bubble", with_hints(node, message, {"duration"}))
                                                 : node.make("AlwaysSuccess"));
    if (node.flag("log", true)) both.children.push_back(node.make("Log", {{"message", message}}));
    return both;
}

Element scope(const Cry& node) {
    const auto users = static_cast<int>(node.number("allowedConcurrentUsers", node.number("max", 1)));
    const std::string name = node.find("name") != nullptr
                                 ? node.text("name")
                                 : fmt::format("{}:{}", file_stem(node.translator.file), node.element().line);
    return node.make("LimitUsers", {{"scope", name}, {"users", std::to_string(users)}}, node.body());
}

Element if_squad_count(const Cry& node) {
    constexpr int countless = 1'000'000;
    const auto count = [&](std::string_view attribute, int otherwise) {
        return static_cast<int>(node.number(attribute, otherwise, {-1, countless}));
    };
    if (node.find("isGreaterThan") == nullptr && node.find("isLesserThan") == nullptr && node.find("equals") == nullptr)
        node.error("IfSquadCount needs isGreaterThan, isLesserThan or equals");
    const int exactly = count("equals", -1);
    const int at_least = std::max(count("isGreaterThan", 0) + 1, exactly);
    const int at_most = std::min(count("isLesserThan", countless) - 1, exactly >= 0 ? exactly : countless);
    return node.sequence(
        node.make("IsSquadSize", {{"at_least", std::to_string(at_least)}, {"at_most", std::to_string(at_most)}}),
        node.body());
}

constexpr std::string_view move_attributes =
    "to speed stance bodyOrientation moveToCover turnTowardsMovementDirectionBeforeMoving strafe "
    "glanceInMovementDirection stopWithinDistance stopDistanceVariation fireMode avoidDangers avoidGroupMates "
    "considerActorsAsPathObstacles lengthToTrimFromThePathEnd";
constexpr std::string_view fly_attributes =
    "desiredSpeed pathRadius lookAheadDistance decelerateDistance maxStartDistanceAlongNonLoopingPath loopAlongPath "
    "startPathFromClosestLocation pathEndDistance goToRefPoint";
constexpr std::string_view shoot_attributes = "duration at fireMode stance position stanceToUseIfSlopeIsTooSteep "
                                              "allowedSlopeNormalDeviationFromUpInDegrees aimObstructedTimeout";

// clang-format off
constexpr auto rules = std::to_array<Rule>({
    {"Move", move_attributes, move},
    {"StopMovement", "waitUntilStopped waitUntilIdleAnimation", stop},
    {"Teleport", "", teleport},
    {"CheckIfTargetCanBeReached", "mode", [](const Cry& n) { return n.make("CanReach", {{"target", "{AttentionTarget}"}}); }},
    {"Stance", "name stanceToUseIfSlopeIsTooSteep allowedSlopeNormalDeviationFromUpInDegrees", [](const Cry& n) {
        return stance(n, "name"); }},
    {"SetAlertness", "value", [](const Cry& n) {
        return set(n, "Alertness", std::to_string(static_cast<int>(n.number("value", {}, {0, 2})))); }},
    {"Look", "at", look},
    {"Aim", "at angleThreshold durationOnceWithinThreshold", aim},
    {"Fly", fly_attributes, fly},
    {"Hover", "", [](const Cry& n) { return n.sequence(n.make("Stop"), n.make("AlwaysRunning")); }},
    {"FlyAimAtCombatTarget", "", [](const Cry& n) { return keep_facing(n, "{AttentionTarget}"); }},
    {"WaitAlignedWithAttentionTarget", "toleranceDegrees", [](const Cry& n) {
        return face(n, "{AttentionTarget}", "toleranceDegrees", 20); }},
    {"Animate", "name urgent loop setBodyDirectionTowardsAttentionTarget", animate},
    {"AnimateFragment", "name", animate},
    {"Communicate", "name channel waitUntilFinished timeout expiry minSilence ignoreSound ignoreAnim", communicate},
    {"Bubble", "message duration balloon log", bubble},
    {"GroupScope", "name allowedConcurrentUsers", scope},
    {"SquadScope", "name allowedConcurrentUsers", scope},
    {"LimitConcurrentUsers", "max", scope},
    {"IfSquadCount", "isGreaterThan isLesserThan equals", if_squad_count},

    {"Shoot", shoot_attributes, shoot},
    {"ShootFromCover", "duration fireMode aimObstructedTimeout", shoot_from_cover},
    {"AdjustCoverStance", "duration variation", keep_low},
    {"FlyShoot", "useSecondaryWeapon", shoot_in_flight},
    {"ThrowGrenade", "timeout type", [](const Cry& n) {
        return use_once(n, std::string{n.choice("type", {"frag", "emp", "smoke"})}, "forced"); }},
    {"Melee", "*", [](const Cry& n) { return n.make("ForceSuccess", {}, use_once(n, "melee", "clear")); }},
    {"QueryTPS", "name register", query},
    {"ClearTargets", "", [](const Cry& n) { return n.make("Forget"); }},

    // Listed, so that their names and attributes are checked.
    {"PullDownThreatLevel", "to", leave_to_host},
    {"AnimationTagWrapper", "name", leave_to_host},
    {"SmartObjectStatesWrapper", "onEnter onExit", leave_to_host},
});
// clang-format on

} // namespace

std::span<const Rule> agent_rules() { return rules; }

Element leave_to_host(const Cry& node) {
    const Element& element = node.element();
    std::string details;
    std::optional<double> seconds;
    for (const Attribute& attribute : element.attributes) {
        if (attribute.name.starts_with('_')) continue;
        details += fmt::format("{}{}={}", details.empty() ? "" : "; ", attribute.name, attribute.value);
        if (to_lower(attribute.name) == "duration") seconds = parse_number(attribute.value).value_or(1e9);
    }
    node.warning(fmt::format("Troupe cannot perform {}, so it becomes an action for the host{}", excerpt(element.tag),
                             element.children.empty() ? "" : ", and what it holds always runs"));
    if (element.children.empty()) {
        return node.make("HostAction", {{"name", element.tag},
                                        {"action", element.tag},
                                        {"details", details},
                                        {"seconds", seconds ? to_text(std::clamp(*seconds, 0.0, 1e9)) : ""}});
    }
    return node.make("Cleanup", {{"name", element.tag}},
                     node.sequence(tell_host(node, element.tag, details), node.body()),
                     tell_host(node, "/" + element.tag, details));
}

} // namespace troupe::brain::detail
