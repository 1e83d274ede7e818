<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <TreeNodesModel>
    <Control ID="SimpleParallel">
      <input_port name="finish" default="abort">What becomes of the background when the main task ends (abort, wait)</input_port>
    </Control>
    <Control ID="Simplify">
    </Control>
    <Control ID="Switch">
      <input_port name="variable">The value to look for among the cases (any; or a key)</input_port>
      <input_port name="case_1">The value that chooses child 1 (any; or a key)</input_port>
      <input_port name="case_2">The value that chooses child 2 (any; or a key)</input_port>
    </Control>
    <Decorator ID="TimeLimit">
      <input_port name="seconds">How long its child may run (number; or a key)</input_port>
    </Decorator>
    <Decorator ID="Cooldown">
      <input_port name="seconds">How long it fails after its child has succeeded (number; or a key)</input_port>
      <input_port name="tag">All of an agent's Cooldowns with one tag close together (name)</input_port>
      <input_port name="after_failure" default="false">Whether a failure of the child starts it too (bool)</input_port>
      <input_port name="after_abort" default="true">Whether an abort starts it too (bool)</input_port>
    </Decorator>
    <Action ID="StartCooldown">
      <input_port name="tag">Of the Cooldowns to close (name)</input_port>
      <input_port name="seconds">For how long at least (number; or a key)</input_port>
    </Action>
    <Decorator ID="ReactionDelay">
      <input_port name="when">What is so (expression)</input_port>
      <input_port name="seconds">The least that it takes to notice a change (number; or a key)</input_port>
      <input_port name="variation" default="0">Up to this many seconds are added, at random (number; or a key)</input_port>
      <output_port name="result">What it has noticed; false at first (a key to write: bool)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="RunTree">
      <input_port name="tree">The ID of the tree to run (name; or a key)</input_port>
      <input_port name="among">The IDs that it can be; a * in one stands for any text (name)</input_port>
    </Action>
    <Control ID="Cleanup">
      <input_port name="timeout" default="5">Seconds after which the second child is cut short (number; or a key)</input_port>
    </Control>
    <Control ID="PauseWhile">
      <input_port name="condition">Tested at every tick (expression)</input_port>
    </Control>
    <Decorator ID="Observe">
      <input_port name="key">The key to test (a key: any)</input_port>
      <input_port name="is">The test; an unset key passes only unset, false and not_equal (set, unset, true, false, equal, not_equal, less, at_most, greater, at_least)</input_port>
      <input_port name="value">What equal and the tests after it compare with (any; or a key)</input_port>
      <input_port name="when">The test, instead of key and is (expression)</input_port>
      <input_port name="aborts" default="self">Its own branch when the test turns false, lower priorities when it turns true (none, self, lower, both)</input_port>
      <input_port name="watch" default="result">Whether to react to a flip of the result, or to any change of the value (result, value)</input_port>
    </Decorator>
    <Condition ID="Compare">
      <input_port name="key">The key to test (a key: any)</input_port>
      <input_port name="is">The test; an unset key passes only unset, false and not_equal (set, unset, true, false, equal, not_equal, less, at_most, greater, at_least)</input_port>
      <input_port name="value">What equal and the tests after it compare with (any; or a key)</input_port>
    </Condition>
    <Decorator ID="Conditions">
      <input_port name="failureIf">On entry: fails without running the child (expression)</input_port>
      <input_port name="successIf">On entry: succeeds without running it (expression)</input_port>
      <input_port name="skipIf">On entry: is skipped (expression)</input_port>
      <input_port name="while">At every tick: if false, aborts the child and is skipped (expression)</input_port>
      <input_port name="onSuccess">Runs after a success (expression)</input_port>
      <input_port name="onFailure">Runs after a failure (expression)</input_port>
      <input_port name="post">Runs after either (expression)</input_port>
      <input_port name="onHalted">Runs after an abort (expression)</input_port>
    </Decorator>
    <Action ID="AlwaysRunning">
    </Action>
    <Action ID="Wait">
      <input_port name="seconds">How long (number; or a key)</input_port>
      <input_port name="deviation" default="0">Seconds by which it varies at random, either way (number; or a key)</input_port>
    </Action>
    <Action ID="SetState">
      <input_port name="state">Any name, such as 'patrol' (name; or a key)</input_port>
    </Action>
    <Action ID="Log">
      <input_port name="message">The text (name; or a key)</input_port>
    </Action>
    <Action ID="Send">
      <input_port name="message">Its topic (name; or a key)</input_port>
      <input_port name="to">Who gets it, in the next tick; by default the agent itself, at once (agent; or a key)</input_port>
      <input_port name="value">Anything that goes with it (any; or a key)</input_port>
    </Action>
    <Action ID="Receive">
      <input_port name="message">Its topic (topic)</input_port>
      <output_port name="value">Gets the message's value; is unset if that is of another type (a key to write: any)</output_port>
      <output_port name="sender">Gets who sent it (a key to write: agent)</output_port>
      <input_port name="wait" default="false">Whether to run until there is one, instead of failing (bool)</input_port>
      <input_port name="max_age">Seconds; older ones are thrown away (number; or a key)</input_port>
    </Action>
    <Action ID="WaitFor">
      <input_port name="message">Its topic (topic)</input_port>
      <output_port name="value">Gets the message's value; is unset if that is of another type (a key to write: any)</output_port>
      <output_port name="sender">Gets who sent it (a key to write: agent)</output_port>
    </Action>
    <Action ID="On">
      <input_port name="message">Its topic (topic)</input_port>
      <output_port name="value">Gets the message's value; is unset if that is of another type (a key to write: any)</output_port>
      <output_port name="sender">Gets who sent it (a key to write: agent)</output_port>
      <input_port name="do">Runs afterwards (expression)</input_port>
    </Action>
    <Control ID="StateMachine">
      <input_port name="initial">The State to begin in; by default the first (name)</input_port>
      <input_port name="history" default="false">Whether to begin in the State that it was last in (bool)</input_port>
      <input_port name="announce" default="true">Whether entering a State names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Control ID="State">
    </Control>
    <Action ID="Transition">
      <input_port name="to">A State of this machine or of one around it; Combat/Melee is one within Combat (name)</input_port>
      <input_port name="on">The message that it waits for (topic)</input_port>
      <input_port name="when">What must hold; on its own, tested at every tick (expression)</input_port>
      <input_port name="after">How the State must have ended (success, failure, end)</input_port>
      <input_port name="wait">Seconds that the State must have lasted (number; or a key)</input_port>
    </Action>
    <Control ID="Schedules">
      <input_port name="announce" default="true">Whether starting a Schedule names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Action ID="Bit">
      <input_port name="when">It is set while this holds (expression)</input_port>
      <input_port name="on">It is set from this message until the next Schedule is chosen (topic)</input_port>
    </Action>
    <Control ID="Schedule">
      <input_port name="needs">The Bits that must be set for it to be chosen, and with a ! those that must not (name)</input_port>
      <input_port name="interrupts">The Bits that abort it by becoming set or, with a !, clear (name)</input_port>
      <input_port name="on_failure">The Schedule that follows if a task fails (name)</input_port>
    </Control>
    <Control ID="Utility">
      <input_port name="interval" default="0.25">Seconds between scorings; 0 is every tick (number)</input_port>
      <input_port name="inertia" default="0.2">The share by which another must beat the running option (number, 0 to 100)</input_port>
      <input_port name="spread" default="0">Picks at random among those within this share of the best (number, 0 to 1)</input_port>
      <input_port name="retry" default="1">Seconds for which an option that failed is left out (number)</input_port>
      <input_port name="announce" default="true">Whether starting an Option names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Control ID="Option">
      <input_port name="weight" default="1">Its score when every factor is 1 (number; or a key)</input_port>
      <input_port name="commit" default="0">Seconds for which no other option can replace it (number; or a key)</input_port>
    </Control>
    <Action ID="Consider">
      <input_port name="value">What it looks at; an unset value gives 0 (expression)</input_port>
      <input_port name="from" default="0">The value at the start of the curve; it may be above 'to' (number)</input_port>
      <input_port name="to" default="1">The value at its end (number)</input_port>
      <input_port name="curve" default="linear">How the factor goes from 0 to 1; a bell is 1 in the middle, a step from there on (linear, square, root, smooth, bell, step)</input_port>
      <input_port name="points">A curve of your own: evenly spaced factors, such as 0 0.1 1 0.5 (name)</input_port>
    </Action>
    <Control ID="Planner">
      <input_port name="interval" default="0.5">Seconds between looks at the goals while a Step runs (number)</input_port>
      <input_port name="retry" default="5">Seconds for which a Step that failed, or a Goal with no plan, is left out (number)</input_port>
      <input_port name="budget" default="100">States that a tick may expand; the search goes on in the next (integer)</input_port>
      <input_port name="max_work" default="10000">States after which a Goal counts as having no plan (integer)</input_port>
      <input_port name="announce" default="true">Whether starting a Step names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Action ID="Fact">
      <input_port name="is">When it is true. Without this it is the bool key of its name, which Steps set (expression)</input_port>
    </Action>
    <Action ID="Goal">
      <input_port name="wants">The Facts that must be true, and with a ! those that must be false (name)</input_port>
      <input_port name="priority">The highest above 0 wins, and of equals the first; by default 1 (expression)</input_port>
    </Action>
    <Control ID="Step">
      <input_port name="requires">The Facts that must be true before it, and with a ! those that must be false (name)</input_port>
      <input_port name="effects">The Facts that it makes true or, with a !, false (name)</input_port>
      <input_port name="cost">Worked out as each search begins; by default 1 (expression)</input_port>
      <input_port name="when">What must hold for it to be planned or to go on, and no Step can bring about (expression)</input_port>
    </Control>
    <Action ID="MoveTo">
      <input_port name="target">A point or an agent, which is followed if it moves (vector or agent; or a key)</input_port>
      <input_port name="speed">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
      <input_port name="tolerance" default="0.3">Metres from the point, or between the two bodies, at which it has arrived (number, 0 to 10000; or a key)</input_port>
      <input_port name="variation" default="0">Up to this many metres are added to the tolerance, at random (number, 0 to 10000; or a key)</input_port>
      <input_port name="facing">A direction that it must also face to have arrived (vector; or a key)</input_port>
      <input_port name="stay_put" default="false">Once there, a walker makes room for nobody until it is moved or stopped (bool)</input_port>
      <output_port name="outcome">How it ended: arrived, dead_end, out_of_budget, not_loaded, stalled, stopped or no_target (a key to write: name)</output_port>
    </Action>
    <Action ID="MoveDirectly">
      <input_port name="target">A point or an agent, which is followed if it moves (vector or agent; or a key)</input_port>
      <input_port name="speed">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
      <input_port name="tolerance" default="0.3">Metres from the point, or between the two bodies, at which it has arrived (number, 0 to 10000; or a key)</input_port>
      <input_port name="variation" default="0">Up to this many metres are added to the tolerance, at random (number, 0 to 10000; or a key)</input_port>
      <input_port name="facing">A direction that it must also face to have arrived (vector; or a key)</input_port>
      <input_port name="stay_put" default="false">Once there, a walker makes room for nobody until it is moved or stopped (bool)</input_port>
      <output_port name="outcome">How it ended: arrived, dead_end, out_of_budget, not_loaded, stalled, stopped or no_target (a key to write: name)</output_port>
    </Action>
    <Action ID="FollowRoute">
      <input_port name="mode" default="loop">What follows the last waypoint; only 'once' succeeds (loop, back_and_forth, once)</input_port>
      <input_port name="speed">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
      <input_port name="pause" default="0">Seconds to stand at each waypoint (number; or a key)</input_port>
      <input_port name="tolerance" default="0.5">Metres from a waypoint at which it is reached (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Action ID="Stop">
    </Action>
    <Action ID="SetStance">
      <input_port name="stance" default="stand">How the agent holds itself from now on (stand, crouch)</input_port>
    </Action>
    <Action ID="Wander">
      <input_port name="around">The middle of the area; by default where the agent stands (vector or agent; or a key)</input_port>
      <input_port name="radius" default="10">Metres (number, 0 to 10000; or a key)</input_port>
      <input_port name="speed">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
    </Action>
    <Action ID="Flee">
      <input_port name="from">A point or an agent (vector or agent; or a key)</input_port>
      <input_port name="distance" default="15">About how many metres to run (number, 0 to 10000; or a key)</input_port>
      <input_port name="speed">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
    </Action>
    <Action ID="Face">
      <input_port name="target">A point or an agent (vector or agent; or a key)</input_port>
    </Action>
    <Action ID="KeepFacing">
      <input_port name="target">A point or an agent (vector or agent; or a key)</input_port>
    </Action>
    <Action ID="LookAround">
      <input_port name="seconds" default="3">How long the whole sweep takes (number; or a key)</input_port>
      <input_port name="angle" default="90">Degrees to each side (number, 0 to 180; or a key)</input_port>
    </Action>
    <Action ID="Teleport">
      <input_port name="to">A point, such as a query's (vector; or a key)</input_port>
      <input_port name="facing">A point or an agent that it then faces (vector or agent; or a key)</input_port>
    </Action>
    <Decorator ID="DodgeShots">
      <input_port name="chance" default="1">For each tick in which such shots are fired (number, 0 to 1; or a key)</input_port>
      <input_port name="distance" default="2">Metres (number, 0 to 100; or a key)</input_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="SetProfile">
      <input_port name="profile">One of the navmesh's profiles, such as 'standard' (name; or a key)</input_port>
    </Action>
    <Condition ID="IsLinkOpen">
      <input_port name="link">The name of one of the navmesh's links (name; or a key)</input_port>
    </Condition>
    <Action ID="SetLink">
      <input_port name="link">The name of one of the navmesh's links (name; or a key)</input_port>
      <input_port name="open" default="true">Whether it can be used (bool; or a key)</input_port>
    </Action>
    <Action ID="LeadFormation">
      <input_port name="shape" default="column">'custom' takes the places that the scenario or the host gave (column, line, wedge, heel, custom)</input_port>
      <input_port name="spacing">Metres between neighbours; by default as it was (number, 0.1 to 20; or a key)</input_port>
    </Action>
    <Action ID="KeepFormation">
      <input_port name="leader">The agent to follow (agent; or a key)</input_port>
    </Action>
    <Action ID="Disband">
    </Action>
    <Decorator ID="Perceive">
      <output_port name="target">The hostile that has the agent's attention; unset once it is forgotten (a key to write: agent)</output_port>
      <input_port name="by_sound" default="true">Whether one that it has only heard or smelt can be the target (bool)</input_port>
      <output_port name="visible">Whether the target is in view (a key to write: bool)</output_port>
      <output_port name="position">The target's last known place (a key to write: vector)</output_port>
      <output_port name="distance">Metres to that place (a key to write: number)</output_port>
      <output_port name="noise">Where the last noise was; unset once it is forgotten (a key to write: vector)</output_port>
      <output_port name="predicted">Where the target would be after 'prediction', on the navmesh (a key to write: vector)</output_port>
      <input_port name="prediction" default="1">Seconds from the last known place (number, 0 to 60; or a key)</input_port>
      <output_port name="awareness">From 0 to 1: of a target in view, or else of whoever it is making out (a key to write: number)</output_port>
      <output_port name="suspect">Where that one was glimpsed (a key to write: vector)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Decorator ID="Measure">
      <input_port name="target">A point or an agent (vector or agent; or a key)</input_port>
      <output_port name="distance">Gets the metres to where it is known to be; unset if it is not (a key to write: number)</output_port>
      <output_port name="visible">Gets whether it is an agent in view (a key to write: bool)</output_port>
      <input_port name="interval" default="0.5">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Condition ID="CanSee">
      <input_port name="target">An agent (agent; or a key)</input_port>
    </Condition>
    <Condition ID="CanReach">
      <input_port name="target">A point or an agent (vector or agent; or a key)</input_port>
    </Condition>
    <Decorator ID="CloseEyes">
    </Decorator>
    <Action ID="Forget">
    </Action>
    <Action ID="HoldGrudge">
      <input_port name="against">An agent (agent; or a key)</input_port>
      <input_port name="seconds" default="60">How long (number; or a key)</input_port>
    </Action>
    <Condition ID="IsAt">
      <input_port name="target">A point or an agent (vector or agent; or a key)</input_port>
      <input_port name="radius" default="1">Metres, in a straight line (number, 0 to 10000; or a key)</input_port>
    </Condition>
    <Action ID="RunQuery">
      <input_port name="query">Its name (name)</input_port>
      <input_port name="target">Its context 'target'; by default who has the agent's attention (vector or agent; or a key)</input_port>
      <input_port name="rank" default="0">For a query that picks all: which, from 0 for the best (integer; or a key)</input_port>
      <output_port name="result">Gets the point (a key to write: vector)</output_port>
      <output_port name="entity">Gets the agent or the object that the point stands for (a key to write: agent)</output_port>
      <output_port name="score">Gets its score (a key to write: number)</output_port>
      <output_port name="count">Gets how many were picked (a key to write: number)</output_port>
    </Action>
    <Decorator ID="Fire">
      <input_port name="target">A point or an agent; by default who has the agent's attention (vector or agent; or a key)</input_port>
      <input_port name="mode" default="clear">When it fires: with no solid or friend in the way; with the target first in the way; always; or never (clear, only_target, forced, aim)</input_port>
      <input_port name="sweep" default="0.1">Metres: the radius of the ball that tries the line of fire (number, 0 to 10; or a key)</input_port>
      <input_port name="weapon">By default the best that it has for the distance (name; or a key)</input_port>
      <input_port name="jump_every" default="0">Seconds between jumps while it fires, on average; 0 is never (number; or a key)</input_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Shoot">
      <input_port name="target">A point or an agent; by default who has the agent's attention (vector or agent; or a key)</input_port>
      <input_port name="mode" default="clear">When it fires: with no solid or friend in the way; with the target first in the way; always; or never (clear, only_target, forced, aim)</input_port>
      <input_port name="sweep" default="0.1">Metres: the radius of the ball that tries the line of fire (number, 0 to 10; or a key)</input_port>
      <input_port name="weapon">By default the best that it has for the distance (name; or a key)</input_port>
      <input_port name="seconds" default="2">How long (number; or a key)</input_port>
      <input_port name="patience">Seconds without a line of fire after which it fails (number; or a key)</input_port>
      <input_port name="once" default="false">Succeeds with its first shot, and fails if the time is up before that (bool)</input_port>
    </Action>
    <Action ID="Reload">
    </Action>
    <Action ID="Draw">
      <input_port name="weapon">Its name (name; or a key)</input_port>
    </Action>
    <Action ID="Jump">
    </Action>
    <Action ID="Cast">
      <input_port name="skill">Its name; by default the agent's first (name; or a key)</input_port>
      <input_port name="target">A point or an agent; an aura needs none (vector or agent; or a key)</input_port>
    </Action>
    <Condition ID="CanCast">
      <input_port name="skill">Its name; by default the agent's first (name; or a key)</input_port>
    </Condition>
    <Action ID="Revive">
      <input_port name="target">A corpse (agent; or a key)</input_port>
      <input_port name="health" default="1">The share with which it rises (number, 0.001 to 1; or a key)</input_port>
    </Action>
    <Action ID="Vanish">
    </Action>
    <Decorator ID="Vitals">
      <output_port name="health">The share of its health that is left (a key to write: number)</output_port>
      <output_port name="loaded">The share of its magazine (a key to write: number)</output_port>
      <output_port name="weapon">The name of the one in its hands (a key to write: name)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Perform">
      <input_port name="move">Its kind, such as attack (name; or a key)</input_port>
      <input_port name="way">For a steered move: to the right, up and ahead, as the agent faces (vector; or a key)</input_port>
      <input_port name="chains" default="false">Succeeds as the recovery begins, so that another Perform can make a combo (bool)</input_port>
    </Action>
    <Condition ID="CanPerform">
      <input_port name="move">Its kind (name; or a key)</input_port>
    </Condition>
    <Decorator ID="WatchMoves">
      <input_port name="target">An agent (agent; or a key)</input_port>
      <output_port name="move">The kind of move that it is making; unset if none, or if it is out of view (a key to write: name)</output_port>
      <output_port name="phase">wind_up, active or recovery (a key to write: name)</output_port>
      <output_port name="due">The seconds that are left of its wind-up; otherwise 0 (a key to write: number)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="MakeNoise">
      <input_port name="range" default="10">Metres at which it is heard in the open (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Decorator ID="Footsteps">
      <input_port name="range" default="4">Metres at which a walk of 1.4 m/s is heard; twice as fast is twice as far (number, 0 to 10000; or a key)</input_port>
      <input_port name="interval" default="0.4">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Broadcast">
      <input_port name="message">Its topic (name; or a key)</input_port>
      <input_port name="to" default="friends">Who gets it, as the agent regards them; 'level' is the flow graphs (friends, faction, enemies, all, level)</input_port>
      <input_port name="range">Metres, through walls; by default any (number, 0 to 10000; or a key)</input_port>
      <input_port name="value">Anything that goes with it (any; or a key)</input_port>
    </Action>
    <Action ID="Announce">
      <input_port name="type">Such as 'sat' (name)</input_port>
      <input_port name="value">Anything that goes with it (any; or a key)</input_port>
      <input_port name="as">What that is called in logs; by default value (name)</input_port>
    </Action>
    <Action ID="PlayAnimation">
      <input_port name="animation">Its name, for the host (name; or a key)</input_port>
      <input_port name="seconds" default="1">How long it lasts for an agent whose tasks no host performs (number; or a key)</input_port>
      <input_port name="wait" default="true">Whether to run until it ends, instead of succeeding at once (bool)</input_port>
    </Action>
    <Action ID="PlaySound">
      <input_port name="sound">Its name, for the host (name; or a key)</input_port>
      <input_port name="seconds" default="1">How long it lasts for an agent whose tasks no host performs (number; or a key)</input_port>
      <input_port name="wait" default="true">Whether to run until it ends, instead of succeeding at once (bool)</input_port>
    </Action>
    <Action ID="HostAction">
      <input_port name="action">What the host is to do (name)</input_port>
      <input_port name="details">Any text that goes with it (name; or a key)</input_port>
      <input_port name="seconds" default="0">How long it lasts for an agent whose tasks no host performs (number; or a key)</input_port>
      <input_port name="wait" default="true">Whether to run until it ends, instead of succeeding at once (bool)</input_port>
    </Action>
    <Decorator ID="LimitUsers">
      <input_port name="scope">Any name; all LimitUsers with it count together (name)</input_port>
      <input_port name="users" default="1">How many of one faction can be in the scope at once (integer; or a key)</input_port>
    </Decorator>
    <Decorator ID="Squad">
      <output_port name="leader">Unset while it has none (a key to write: agent)</output_port>
      <output_port name="size">How many of it live, the agent among them (a key to write: number)</output_port>
      <input_port name="interval" default="0.25">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Decorator ID="TakeRole">
      <input_port name="roles">Their names, the most needed first, each once for every holder (name)</input_port>
      <input_port name="when">It holds one only while this does (expression)</input_port>
      <output_port name="role">Gets the one that it holds; unset if all are taken (a key to write: name)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Decorator ID="ClaimSpot">
      <input_port name="spot">A point, such as a query's (vector; or a key)</input_port>
      <input_port name="radius" default="1.5">Metres within which no mate may have one (number, 0 to 10000; or a key)</input_port>
    </Decorator>
    <Decorator ID="ShareTargets">
      <input_port name="tag">Only enemies of this faction, or whose names begin so; by default any (name)</input_port>
      <input_port name="every" default="1">Seconds between choices (number; or a key)</input_port>
      <output_port name="target">Gets its share; unset if it has no such enemy in mind (a key to write: agent)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Use">
      <input_port name="behavior">Its name; if that changes, the old one ends and the new begins (name; or a key)</input_port>
      <input_port name="object">What to ask; by default the object whose tree this is, or else the area in which the agent stands (agent; or a key)</input_port>
      <input_port name="value">For the key 'value' of the object's tree (any; or a key)</input_port>
      <output_port name="used">The object that has given it a place (a key to write: agent)</output_port>
    </Action>
    <Decorator ID="Using">
      <input_port name="behavior">Its name; if that changes, the old one ends and the new begins (name; or a key)</input_port>
      <input_port name="object">What to ask; by default the object whose tree this is, or else the area in which the agent stands (agent; or a key)</input_port>
      <input_port name="value">For the key 'value' of the object's tree (any; or a key)</input_port>
      <output_port name="used">The object that has given it a place (a key to write: agent)</output_port>
    </Decorator>
    <Action ID="Occupy">
    </Action>
    <Action ID="Cross">
    </Action>
    <Condition ID="FindRelated">
      <input_port name="from">Where the search starts; by default at the agent (agent; or a key)</input_port>
      <input_port name="along">The names of the relations to follow: '~home' backwards, '*' any (name)</input_port>
      <input_port name="depth" default="1">The most steps. It looks no deeper than the first match (integer, 1 to 64)</input_port>
      <input_port name="target">Only this one matches (agent; or a key)</input_port>
      <input_port name="kind">Only smart objects of this kind, or agents of this faction (name)</input_port>
      <input_port name="offers">Only those with a free place for this behaviour (name; or a key)</input_port>
      <input_port name="at_least">Only those whose last relation has this value, or more (number; or a key)</input_port>
      <input_port name="pick" default="first">Among several: 'greatest' goes by that value (first, nearest, random, greatest)</input_port>
      <output_port name="found">Unset if it fails (a key to write: agent)</output_port>
      <output_port name="value">Of the last relation on the way (a key to write: number)</output_port>
    </Condition>
    <Action ID="Relate">
      <input_port name="relation">Its name (name; or a key)</input_port>
      <input_port name="from">By default the agent (agent; or a key)</input_port>
      <input_port name="to">An agent or any other thing (agent; or a key)</input_port>
      <input_port name="value" default="0">A number that goes with it (number; or a key)</input_port>
    </Action>
    <Action ID="Unrelate">
      <input_port name="relation">Its name (name; or a key)</input_port>
      <input_port name="from">By default the agent (agent; or a key)</input_port>
      <input_port name="to">By default all of that name (agent; or a key)</input_port>
    </Action>
    <Decorator ID="Routine">
      <output_port name="activity">What its routine has the agent do now; unset if it has none (a key to write: name)</output_port>
      <output_port name="place">Where the appointment's relation leads (a key to write: agent)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Condition ID="IsTime">
      <input_port name="from">An hour (number, 0 to 24; or a key)</input_port>
      <input_port name="to">A later one, or one of the next day (number, 0 to 24; or a key)</input_port>
    </Condition>
    <Decorator ID="Recall">
      <output_port name="deed">The name of the gravest deed that it has in mind; all keys are unset if there is none (a key to write: name)</output_port>
      <output_port name="scene">Where it happened (a key to write: vector)</output_port>
      <output_port name="suspect">Who it believes did it; unset if it does not know (a key to write: agent)</output_port>
      <output_port name="source">How it knows: seen, inferred, told, heard or suffered (a key to write: name)</output_port>
      <output_port name="shouted">Whether it has shouted what it now knows (a key to write: bool)</output_port>
      <output_port name="reported">Whether it has reported that (a key to write: bool)</output_port>
      <input_port name="interval" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Shout">
      <input_port name="range" default="30">Metres at which it is heard in the open (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Action ID="Report">
      <input_port name="to">An agent; by default itself, as a guard who has seen it (agent; or a key)</input_port>
      <input_port name="range" default="4">Metres within which that one must be (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Action ID="Dismiss">
    </Action>
    <Action ID="Commit">
      <input_port name="deed">Its name (name; or a key)</input_port>
      <input_port name="victim">An agent (agent; or a key)</input_port>
    </Action>
    <Decorator ID="FullDetail">
    </Decorator>
    <Action ID="Lua">
      <input_port name="code">Lua, in which bb.name is a key (name)</input_port>
    </Action>
    <Condition ID="LuaCondition">
      <input_port name="code">Lua, in which bb.name is a key (name)</input_port>
    </Condition>
  </TreeNodesModel>
</root>
