<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <TreeNodesModel>
    <Control ID="SimpleParallel">
      <input_port name="finish" type="name" default="abort">What becomes of the background when the main task ends (abort, wait)</input_port>
    </Control>
    <Control ID="Simplify">
    </Control>
    <Control ID="Switch">
      <input_port name="variable">The value to look for among the cases (any; or a key)</input_port>
      <input_port name="case_1">The value that chooses child 1 (any; or a key)</input_port>
      <input_port name="case_2">The value that chooses child 2 (any; or a key)</input_port>
    </Control>
    <Decorator ID="TimeLimit">
      <input_port name="seconds" type="number">How long its child may run (number; or a key)</input_port>
    </Decorator>
    <Decorator ID="Cooldown">
      <input_port name="seconds" type="number">How long it fails after its child has succeeded (number; or a key)</input_port>
      <input_port name="tag" type="name">All of an agent's Cooldowns with one tag close together (name)</input_port>
      <input_port name="after_failure" type="bool" default="false">Whether a failure of the child starts it too (bool)</input_port>
      <input_port name="after_abort" type="bool" default="true">Whether an abort starts it too (bool)</input_port>
    </Decorator>
    <Action ID="StartCooldown">
      <input_port name="tag" type="name">Of the Cooldowns to close (name)</input_port>
      <input_port name="seconds" type="number">For how long at least (number; or a key)</input_port>
    </Action>
    <Decorator ID="ReactionDelay">
      <input_port name="when">What is so (expression)</input_port>
      <input_port name="seconds" type="number">The least that it takes to notice a change (number; or a key)</input_port>
      <input_port name="variation" type="number" default="0">Up to this many seconds are added, at random (number; or a key)</input_port>
      <output_port name="result" type="bool">What it has noticed; false at first (a key to write: bool)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="RunTree">
      <input_port name="tree" type="name">The ID of the tree to run (name; or a key)</input_port>
      <input_port name="among" type="name">The IDs that it can be; a * in one stands for any text (name)</input_port>
    </Action>
    <Control ID="Cleanup">
      <input_port name="timeout" type="number" default="5">Seconds after which the second child is cut short (number; or a key)</input_port>
    </Control>
    <Control ID="PauseWhile">
      <input_port name="condition">Tested at every tick (expression)</input_port>
    </Control>
    <Decorator ID="Observe">
      <input_port name="key">The key to test (a key: any)</input_port>
      <input_port name="is" type="name">The test; an unset key passes only unset, false and not_equal (set, unset, true, false, equal, not_equal, less, at_most, greater, at_least)</input_port>
      <input_port name="value">What equal and the tests after it compare with (any; or a key)</input_port>
      <input_port name="when">The test, instead of key and is (expression)</input_port>
      <input_port name="aborts" type="name" default="self">Its own branch when the test turns false, lower priorities when it turns true (none, self, lower, both)</input_port>
      <input_port name="watch" type="name" default="result">Whether to react to a flip of the result, or to any change of the value (result, value)</input_port>
    </Decorator>
    <Condition ID="Compare">
      <input_port name="key">The key to test (a key: any)</input_port>
      <input_port name="is" type="name">The test; an unset key passes only unset, false and not_equal (set, unset, true, false, equal, not_equal, less, at_most, greater, at_least)</input_port>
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
      <input_port name="seconds" type="number">How long (number; or a key)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which it varies at random, either way (number; or a key)</input_port>
    </Action>
    <Action ID="SetState">
      <input_port name="state" type="name">Any name, such as 'patrol' (name; or a key)</input_port>
    </Action>
    <Action ID="Log">
      <input_port name="message" type="name">The text (name; or a key)</input_port>
    </Action>
    <Action ID="Send">
      <input_port name="message" type="name">Its topic (name; or a key)</input_port>
      <input_port name="to" type="agent">Who gets it, in the next tick; by default the agent itself, at once (agent; or a key)</input_port>
      <input_port name="value">Anything that goes with it (any; or a key)</input_port>
    </Action>
    <Action ID="Receive">
      <input_port name="message">Its topic (topic)</input_port>
      <output_port name="value">Gets the message's value; is unset if that is of another type (a key to write: any)</output_port>
      <output_port name="sender" type="agent">Gets who sent it (a key to write: agent)</output_port>
      <input_port name="wait" type="bool" default="false">Whether to run until there is one, instead of failing (bool)</input_port>
      <input_port name="max_age" type="number">Seconds; older ones are thrown away (number; or a key)</input_port>
    </Action>
    <Action ID="WaitFor">
      <input_port name="message">Its topic (topic)</input_port>
      <output_port name="value">Gets the message's value; is unset if that is of another type (a key to write: any)</output_port>
      <output_port name="sender" type="agent">Gets who sent it (a key to write: agent)</output_port>
    </Action>
    <Action ID="On">
      <input_port name="message">Its topic (topic)</input_port>
      <output_port name="value">Gets the message's value; is unset if that is of another type (a key to write: any)</output_port>
      <output_port name="sender" type="agent">Gets who sent it (a key to write: agent)</output_port>
      <input_port name="do">Runs afterwards (expression)</input_port>
    </Action>
    <Control ID="StateMachine">
      <input_port name="initial" type="name">The State to begin in; by default the first (name)</input_port>
      <input_port name="history" type="bool" default="false">Whether to begin in the State that it was last in (bool)</input_port>
      <input_port name="announce" type="bool" default="true">Whether entering a State names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Control ID="State">
    </Control>
    <Action ID="Transition">
      <input_port name="to" type="name">A State of this machine or of one around it; Combat/Melee is one within Combat (name)</input_port>
      <input_port name="on">The message that it waits for (topic)</input_port>
      <input_port name="when">What must hold; on its own, tested at every tick (expression)</input_port>
      <input_port name="after" type="name">How the State must have ended (success, failure, end)</input_port>
      <input_port name="wait" type="number">Seconds that the State must have lasted (number; or a key)</input_port>
    </Action>
    <Control ID="Schedules">
      <input_port name="announce" type="bool" default="true">Whether starting a Schedule names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Action ID="Bit">
      <input_port name="when">It is set while this holds (expression)</input_port>
      <input_port name="on">It is set from this message until the next Schedule is chosen (topic)</input_port>
    </Action>
    <Control ID="Schedule">
      <input_port name="needs" type="name">The Bits that must be set for it to be chosen, and with a ! those that must not (name)</input_port>
      <input_port name="interrupts" type="name">The Bits that abort it by becoming set or, with a !, clear (name)</input_port>
      <input_port name="on_failure" type="name">The Schedule that follows if a task fails (name)</input_port>
    </Control>
    <Control ID="Utility">
      <input_port name="interval" type="number" default="0.25">Seconds between scorings; 0 is every tick (number)</input_port>
      <input_port name="inertia" type="number" default="0.2">The share by which another must beat the running option (number, 0 to 100)</input_port>
      <input_port name="spread" type="number" default="0">Picks at random among those within this share of the best (number, 0 to 1)</input_port>
      <input_port name="retry" type="number" default="1">Seconds for which an option that failed is left out (number)</input_port>
      <input_port name="announce" type="bool" default="true">Whether starting an Option names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Control ID="Option">
      <input_port name="weight" type="number" default="1">Its score when every factor is 1 (number; or a key)</input_port>
      <input_port name="commit" type="number" default="0">Seconds for which no other option can replace it (number; or a key)</input_port>
    </Control>
    <Action ID="Consider">
      <input_port name="value">What it looks at; an unset value gives 0 (expression)</input_port>
      <input_port name="from" type="number" default="0">The value at the start of the curve; it may be above 'to' (number)</input_port>
      <input_port name="to" type="number" default="1">The value at its end (number)</input_port>
      <input_port name="curve" type="name" default="linear">How the factor goes from 0 to 1; a bell is 1 in the middle, a step from there on (linear, square, root, smooth, bell, step)</input_port>
      <input_port name="points" type="name">A curve of your own: evenly spaced factors, such as 0 0.1 1 0.5 (name)</input_port>
    </Action>
    <Control ID="Planner">
      <input_port name="interval" type="number" default="0.5">Seconds between looks at the goals while a Step runs (number)</input_port>
      <input_port name="retry" type="number" default="5">Seconds for which a Step that failed, or a Goal with no plan, is left out (number)</input_port>
      <input_port name="budget" type="integer" default="100">States that a tick may expand; the search goes on in the next (integer)</input_port>
      <input_port name="max_work" type="integer" default="10000">States after which a Goal counts as having no plan (integer)</input_port>
      <input_port name="announce" type="bool" default="true">Whether starting a Step names what the agent is doing, as SetState does (bool)</input_port>
    </Control>
    <Action ID="Fact">
      <input_port name="is">When it is true. Without this it is the bool key of its name, which Steps set (expression)</input_port>
    </Action>
    <Action ID="Goal">
      <input_port name="wants" type="name">The Facts that must be true, and with a ! those that must be false (name)</input_port>
      <input_port name="priority">The highest above 0 wins, and of equals the first; by default 1 (expression)</input_port>
    </Action>
    <Control ID="Step">
      <input_port name="requires" type="name">The Facts that must be true before it, and with a ! those that must be false (name)</input_port>
      <input_port name="effects" type="name">The Facts that it makes true or, with a !, false (name)</input_port>
      <input_port name="cost">Worked out as each search begins; by default 1 (expression)</input_port>
      <input_port name="when">What must hold for it to be planned or to go on, and no Step can bring about (expression)</input_port>
    </Control>
    <Action ID="MoveTo">
      <input_port name="target" type="place">A point or an agent, which is followed if it moves (vector or agent; or a key)</input_port>
      <input_port name="speed" type="number">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" type="name" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
      <input_port name="tolerance" type="number" default="0.3">Metres from the point, or between the two bodies, at which it has arrived (number, 0 to 10000; or a key)</input_port>
      <input_port name="variation" type="number" default="0">Up to this many metres are added to the tolerance, at random (number, 0 to 10000; or a key)</input_port>
      <input_port name="facing" type="vector">A direction that it must also face to have arrived (vector; or a key)</input_port>
      <input_port name="stay_put" type="bool" default="false">Once there, a walker makes room for nobody until it is moved or stopped (bool)</input_port>
      <output_port name="outcome" type="name">How it ended: arrived, dead_end, out_of_budget, not_loaded, stuck, stopped or no_target (a key to write: name)</output_port>
    </Action>
    <Action ID="MoveDirectly">
      <input_port name="target" type="place">A point or an agent, which is followed if it moves (vector or agent; or a key)</input_port>
      <input_port name="speed" type="number">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" type="name" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
      <input_port name="tolerance" type="number" default="0.3">Metres from the point, or between the two bodies, at which it has arrived (number, 0 to 10000; or a key)</input_port>
      <input_port name="variation" type="number" default="0">Up to this many metres are added to the tolerance, at random (number, 0 to 10000; or a key)</input_port>
      <input_port name="facing" type="vector">A direction that it must also face to have arrived (vector; or a key)</input_port>
      <input_port name="stay_put" type="bool" default="false">Once there, a walker makes room for nobody until it is moved or stopped (bool)</input_port>
      <output_port name="outcome" type="name">How it ended: arrived, dead_end, out_of_budget, not_loaded, stuck, stopped or no_target (a key to write: name)</output_port>
    </Action>
    <Action ID="FollowRoute">
      <input_port name="mode" type="name" default="loop">What follows the last waypoint; only 'once' succeeds (loop, back_and_forth, once)</input_port>
      <input_port name="speed" type="number">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" type="name" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
      <input_port name="pause" type="number" default="0">Seconds to stand at each waypoint (number; or a key)</input_port>
      <input_port name="tolerance" type="number" default="0.5">Metres from a waypoint at which it is reached (number, 0 to 10000; or a key)</input_port>
      <input_port name="from_nearest" type="bool" default="false">Begins at the nearest waypoint, instead of where it left off (bool)</input_port>
    </Action>
    <Action ID="Stop">
      <input_port name="wait" type="bool" default="false">Whether to run until the agent has come to rest (bool)</input_port>
    </Action>
    <Action ID="SetStance">
      <input_port name="stance" type="name" default="stand">How the agent holds itself from now on (stand, crouch)</input_port>
    </Action>
    <Action ID="Wander">
      <input_port name="around" type="place">The middle of the area; by default where the agent stands (vector or agent; or a key)</input_port>
      <input_port name="radius" type="number" default="10">Metres (number, 0 to 10000; or a key)</input_port>
      <input_port name="speed" type="number">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" type="name" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
    </Action>
    <Action ID="Flee">
      <input_port name="from" type="place">A point or an agent (vector or agent; or a key)</input_port>
      <input_port name="distance" type="number" default="15">About how many metres to run (number, 0 to 10000; or a key)</input_port>
      <input_port name="speed" type="number">Metres a second; by default the agent's top speed (number, 0 to 100; or a key)</input_port>
      <input_port name="gait" type="name" default="sprint">One of the agent's named speeds, which 'speed' cannot exceed (walk, run, sprint)</input_port>
    </Action>
    <Action ID="Face">
      <input_port name="target" type="place">A point or an agent (vector or agent; or a key)</input_port>
      <input_port name="tolerance" type="number" default="2">Degrees within which it faces it; less than 2 counts as 2 (number, 0 to 180; or a key)</input_port>
    </Action>
    <Action ID="KeepFacing">
      <input_port name="target" type="place">A point or an agent (vector or agent; or a key)</input_port>
    </Action>
    <Action ID="KeepFacingFellow">
    </Action>
    <Action ID="LookAround">
      <input_port name="seconds" type="number" default="3">How long the whole sweep takes (number; or a key)</input_port>
      <input_port name="angle" type="number" default="90">Degrees to each side (number, 0 to 180; or a key)</input_port>
    </Action>
    <Action ID="Teleport">
      <input_port name="to" type="vector">A point, such as a query's (vector; or a key)</input_port>
      <input_port name="facing" type="place">A point or an agent that it then faces (vector or agent; or a key)</input_port>
    </Action>
    <Decorator ID="DodgeShots">
      <input_port name="chance" type="number" default="1">For each tick in which such shots are fired (number, 0 to 1; or a key)</input_port>
      <input_port name="distance" type="number" default="2">Metres (number, 0 to 100; or a key)</input_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="SetProfile">
      <input_port name="profile" type="name">One of the navmesh's profiles, such as 'standard' (name; or a key)</input_port>
    </Action>
    <Condition ID="IsLinkOpen">
      <input_port name="link" type="name">The name of one of the navmesh's links (name; or a key)</input_port>
    </Condition>
    <Action ID="SetLink">
      <input_port name="link" type="name">The name of one of the navmesh's links (name; or a key)</input_port>
      <input_port name="open" type="bool" default="true">Whether it can be used (bool; or a key)</input_port>
    </Action>
    <Action ID="LeadFormation">
      <input_port name="shape" type="name" default="column">'custom' takes the places that the scenario or the host gave (column, line, wedge, heel, custom)</input_port>
      <input_port name="spacing" type="number">Metres between neighbours; by default as it was (number, 0.1 to 20; or a key)</input_port>
    </Action>
    <Action ID="KeepFormation">
      <input_port name="leader" type="agent">The agent to follow (agent; or a key)</input_port>
    </Action>
    <Action ID="Disband">
    </Action>
    <Decorator ID="Perceive">
      <output_port name="target" type="agent">The hostile that has the agent's attention; unset once it is forgotten (a key to write: agent)</output_port>
      <input_port name="by_sound" type="bool" default="true">Whether one that it has only heard or smelt can be the target (bool)</input_port>
      <output_port name="visible" type="bool">Whether the target is in view (a key to write: bool)</output_port>
      <output_port name="position" type="vector">The target's last known place (a key to write: vector)</output_port>
      <output_port name="distance" type="number">Metres to that place (a key to write: number)</output_port>
      <output_port name="noise" type="vector">Where the last noise was; unset once it is forgotten (a key to write: vector)</output_port>
      <output_port name="predicted" type="vector">Where the target would be after 'prediction', on the navmesh (a key to write: vector)</output_port>
      <input_port name="prediction" type="number" default="1">Seconds from the last known place (number, 0 to 60; or a key)</input_port>
      <output_port name="awareness" type="number">From 0 to 1: of a target in view, or else of whoever it is making out (a key to write: number)</output_port>
      <output_port name="suspect" type="vector">Where that one was glimpsed (a key to write: vector)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Decorator ID="Measure">
      <input_port name="target" type="place">A point or an agent (vector or agent; or a key)</input_port>
      <output_port name="distance" type="number">Gets the metres to where it is known to be; unset if it is not (a key to write: number)</output_port>
      <output_port name="visible" type="bool">Gets whether it is an agent in view (a key to write: bool)</output_port>
      <input_port name="interval" type="number" default="0.5">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Condition ID="CanSee">
      <input_port name="target" type="agent">An agent (agent; or a key)</input_port>
    </Condition>
    <Condition ID="CanReach">
      <input_port name="target" type="place">A point or an agent (vector or agent; or a key)</input_port>
    </Condition>
    <Decorator ID="CloseEyes">
    </Decorator>
    <Action ID="Forget">
    </Action>
    <Action ID="HoldGrudge">
      <input_port name="against" type="agent">An agent (agent; or a key)</input_port>
      <input_port name="seconds" type="number" default="60">How long (number; or a key)</input_port>
    </Action>
    <Condition ID="IsAt">
      <input_port name="target" type="place">A point or an agent (vector or agent; or a key)</input_port>
      <input_port name="radius" type="number" default="1">Metres, in a straight line (number, 0 to 10000; or a key)</input_port>
    </Condition>
    <Action ID="RunQuery">
      <input_port name="query" type="name">Its name (name)</input_port>
      <input_port name="target" type="place">Its context 'target'; by default who has the agent's attention (vector or agent; or a key)</input_port>
      <input_port name="rank" type="integer" default="0">For a query that picks all: which, from 0 for the best (integer; or a key)</input_port>
      <output_port name="result" type="vector">Gets the point (a key to write: vector)</output_port>
      <output_port name="entity" type="agent">Gets the agent or the object that the point stands for (a key to write: agent)</output_port>
      <output_port name="score" type="number">Gets its score (a key to write: number)</output_port>
      <output_port name="count" type="integer">Gets how many were picked (a key to write: number)</output_port>
    </Action>
    <Decorator ID="Fire">
      <input_port name="target" type="place">A point or an agent; by default who has the agent's attention (vector or agent; or a key)</input_port>
      <input_port name="mode" type="name" default="clear">When it fires: with no solid or friend in the way; with the target first in the way; always; or never (clear, only_target, forced, aim)</input_port>
      <input_port name="sweep" type="number" default="0.1">Metres: the radius of the ball that tries the line of fire (number, 0 to 10; or a key)</input_port>
      <input_port name="weapon" type="name">By default the best that it has for the distance (name; or a key)</input_port>
      <input_port name="jump_every" type="number" default="0">Seconds between jumps while it fires, on average; 0 is never (number; or a key)</input_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Shoot">
      <input_port name="target" type="place">A point or an agent; by default who has the agent's attention (vector or agent; or a key)</input_port>
      <input_port name="mode" type="name" default="clear">When it fires: with no solid or friend in the way; with the target first in the way; always; or never (clear, only_target, forced, aim)</input_port>
      <input_port name="sweep" type="number" default="0.1">Metres: the radius of the ball that tries the line of fire (number, 0 to 10; or a key)</input_port>
      <input_port name="weapon" type="name">By default the best that it has for the distance (name; or a key)</input_port>
      <input_port name="seconds" type="number" default="2">How long (number; or a key)</input_port>
      <input_port name="patience" type="number">Seconds without a line of fire after which it fails (number; or a key)</input_port>
      <input_port name="once" type="bool" default="false">Succeeds with its first shot, and fails if the time is up before that (bool)</input_port>
      <input_port name="whole_burst" type="bool" default="false">With 'once': succeeds only after as many shots as its weapon's burst has (bool)</input_port>
    </Action>
    <Action ID="Reload">
    </Action>
    <Action ID="Draw">
      <input_port name="weapon" type="name">Its name (name; or a key)</input_port>
    </Action>
    <Action ID="Jump">
    </Action>
    <Action ID="Cast">
      <input_port name="skill" type="name">Its name; by default the agent's first (name; or a key)</input_port>
      <input_port name="target" type="place">A point or an agent; an aura needs none (vector or agent; or a key)</input_port>
    </Action>
    <Condition ID="CanCast">
      <input_port name="skill" type="name">Its name; by default the agent's first (name; or a key)</input_port>
    </Condition>
    <Action ID="Revive">
      <input_port name="target" type="agent">A corpse (agent; or a key)</input_port>
      <input_port name="health" type="number" default="1">The share with which it rises (number, 0.001 to 1; or a key)</input_port>
    </Action>
    <Action ID="Vanish">
    </Action>
    <Decorator ID="Vitals">
      <output_port name="health" type="number">The share of its health that is left (a key to write: number)</output_port>
      <output_port name="loaded" type="number">The share of its magazine (a key to write: number)</output_port>
      <output_port name="weapon" type="name">The name of the one in its hands (a key to write: name)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Perform">
      <input_port name="move" type="name">Its kind, such as attack (name; or a key)</input_port>
      <input_port name="way" type="vector">For a steered move: to the right, up and ahead, as the agent faces (vector; or a key)</input_port>
      <input_port name="chains" type="bool" default="false">Succeeds as the recovery begins, so that another Perform can make a combo (bool)</input_port>
    </Action>
    <Condition ID="CanPerform">
      <input_port name="move" type="name">Its kind (name; or a key)</input_port>
    </Condition>
    <Decorator ID="WatchMoves">
      <input_port name="target" type="agent">An agent (agent; or a key)</input_port>
      <output_port name="move" type="name">The kind of move that it is making; unset if none, or if it is out of view (a key to write: name)</output_port>
      <output_port name="phase" type="name">wind_up, active or recovery (a key to write: name)</output_port>
      <output_port name="due" type="number">The seconds that are left of its wind-up; otherwise 0 (a key to write: number)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="MakeNoise">
      <input_port name="range" type="number" default="10">Metres at which it is heard in the open (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Decorator ID="Footsteps">
      <input_port name="range" type="number" default="4">Metres at which a walk of 1.4 m/s is heard; twice as fast is twice as far (number, 0 to 10000; or a key)</input_port>
      <input_port name="interval" type="number" default="0.4">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Broadcast">
      <input_port name="message" type="name">Its topic (name; or a key)</input_port>
      <input_port name="to" type="name" default="friends">Who gets it, as the agent regards them; 'level' is the flow graphs (friends, faction, enemies, all, level)</input_port>
      <input_port name="range" type="number">Metres, through walls; by default any (number, 0 to 10000; or a key)</input_port>
      <input_port name="value">Anything that goes with it (any; or a key)</input_port>
    </Action>
    <Action ID="Announce">
      <input_port name="type" type="name">Such as 'sat' (name)</input_port>
      <input_port name="value">Anything that goes with it (any; or a key)</input_port>
      <input_port name="as" type="name">What that is called in logs; by default value (name)</input_port>
    </Action>
    <Action ID="PlayAnimation">
      <input_port name="animation" type="name">Its name, for the host (name; or a key)</input_port>
      <input_port name="seconds" type="number" default="1">How long it lasts for an agent whose tasks no host performs (number; or a key)</input_port>
      <input_port name="wait" type="bool" default="true">Whether to run until it ends, instead of succeeding at once (bool)</input_port>
    </Action>
    <Action ID="PlaySound">
      <input_port name="sound" type="name">Its name, for the host (name; or a key)</input_port>
      <input_port name="seconds" type="number" default="1">How long it lasts for an agent whose tasks no host performs (number; or a key)</input_port>
      <input_port name="wait" type="bool" default="true">Whether to run until it ends, instead of succeeding at once (bool)</input_port>
    </Action>
    <Action ID="HostAction">
      <input_port name="action" type="name">What the host is to do (name)</input_port>
      <input_port name="details" type="name">Any text that goes with it (name; or a key)</input_port>
      <input_port name="seconds" type="number" default="0">How long it lasts for an agent whose tasks no host performs (number; or a key)</input_port>
      <input_port name="wait" type="bool" default="true">Whether to run until it ends, instead of succeeding at once (bool)</input_port>
    </Action>
    <Decorator ID="LimitUsers">
      <input_port name="scope" type="name">Any name; all LimitUsers with it count together (name)</input_port>
      <input_port name="users" type="integer" default="1">How many of one faction can be in the scope at once (integer; or a key)</input_port>
    </Decorator>
    <Decorator ID="Squad">
      <output_port name="leader" type="agent">Unset while it has none (a key to write: agent)</output_port>
      <output_port name="size" type="integer">How many of it live, the agent among them (a key to write: number)</output_port>
      <input_port name="interval" type="number" default="0.25">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Condition ID="IsSquadSize">
      <input_port name="at_least" type="integer">By default there is no lower limit (integer; or a key)</input_port>
      <input_port name="at_most" type="integer">By default there is no upper limit (integer; or a key)</input_port>
    </Condition>
    <Decorator ID="TakeRole">
      <input_port name="roles" type="name">Their names, the most needed first, each once for every holder (name)</input_port>
      <input_port name="when">It holds one only while this does (expression)</input_port>
      <output_port name="role" type="name">Gets the one that it holds; unset if all are taken (a key to write: name)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Decorator ID="ClaimSpot">
      <input_port name="spot" type="vector">A point, such as a query's (vector; or a key)</input_port>
      <input_port name="radius" type="number" default="1.5">Metres within which no mate may have one (number, 0 to 10000; or a key)</input_port>
    </Decorator>
    <Decorator ID="ShareTargets">
      <input_port name="tag" type="name">Only enemies of this faction, or whose names begin so; by default any (name)</input_port>
      <input_port name="every" type="number" default="1">Seconds between choices (number; or a key)</input_port>
      <output_port name="target" type="agent">Gets its share; unset if it has no such enemy in mind (a key to write: agent)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Use">
      <input_port name="behavior" type="name">Its name; if that changes, the old one ends and the new begins (name; or a key)</input_port>
      <input_port name="object" type="agent">What to ask; by default the object whose tree this is, or else the area in which the agent stands (agent; or a key)</input_port>
      <input_port name="value">For the key 'value' of the object's tree (any; or a key)</input_port>
      <output_port name="used" type="agent">The object that has given it a place (a key to write: agent)</output_port>
    </Action>
    <Decorator ID="Using">
      <input_port name="behavior" type="name">Its name; if that changes, the old one ends and the new begins (name; or a key)</input_port>
      <input_port name="object" type="agent">What to ask; by default the object whose tree this is, or else the area in which the agent stands (agent; or a key)</input_port>
      <input_port name="value">For the key 'value' of the object's tree (any; or a key)</input_port>
      <output_port name="used" type="agent">The object that has given it a place (a key to write: agent)</output_port>
    </Decorator>
    <Action ID="Occupy">
    </Action>
    <Action ID="Cross">
    </Action>
    <Condition ID="FindRelated">
      <input_port name="from" type="agent">Where the search starts; by default at the agent (agent; or a key)</input_port>
      <input_port name="along" type="name">The names of the relations to follow: '~home' backwards, '*' any (name)</input_port>
      <input_port name="depth" type="integer" default="1">The most steps. It looks no deeper than the first match (integer, 1 to 64)</input_port>
      <input_port name="target" type="agent">Only this one matches (agent; or a key)</input_port>
      <input_port name="kind" type="name">Only smart objects of this kind, or agents of this faction (name)</input_port>
      <input_port name="offers" type="name">Only those with a free place for this behaviour (name; or a key)</input_port>
      <input_port name="at_least" type="number">Only those whose last relation has this value, or more (number; or a key)</input_port>
      <input_port name="pick" type="name" default="first">Among several: 'greatest' goes by that value (first, nearest, random, greatest)</input_port>
      <output_port name="found" type="agent">Unset if it fails (a key to write: agent)</output_port>
      <output_port name="value" type="number">Of the last relation on the way (a key to write: number)</output_port>
    </Condition>
    <Action ID="Relate">
      <input_port name="relation" type="name">Its name (name; or a key)</input_port>
      <input_port name="from" type="agent">By default the agent (agent; or a key)</input_port>
      <input_port name="to" type="agent">An agent or any other thing (agent; or a key)</input_port>
      <input_port name="value" type="number" default="0">A number that goes with it (number; or a key)</input_port>
    </Action>
    <Action ID="Unrelate">
      <input_port name="relation" type="name">Its name (name; or a key)</input_port>
      <input_port name="from" type="agent">By default the agent (agent; or a key)</input_port>
      <input_port name="to" type="agent">By default all of that name (agent; or a key)</input_port>
    </Action>
    <Decorator ID="Routine">
      <output_port name="activity" type="name">What its routine has the agent do now; unset if it has none (a key to write: name)</output_port>
      <output_port name="place" type="agent">Where the appointment's relation leads (a key to write: agent)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Condition ID="IsTime">
      <input_port name="from" type="number">An hour (number, 0 to 24; or a key)</input_port>
      <input_port name="to" type="number">A later one, or one of the next day (number, 0 to 24; or a key)</input_port>
    </Condition>
    <Decorator ID="Recall">
      <output_port name="deed" type="name">The name of the gravest deed that it has in mind; all keys are unset if there is none (a key to write: name)</output_port>
      <output_port name="scene" type="vector">Where it happened (a key to write: vector)</output_port>
      <output_port name="suspect" type="agent">Who it believes did it; unset if it does not know (a key to write: agent)</output_port>
      <output_port name="source" type="name">How it knows: seen, inferred, told, heard or suffered (a key to write: name)</output_port>
      <output_port name="shouted" type="bool">Whether it has shouted what it now knows (a key to write: bool)</output_port>
      <output_port name="reported" type="bool">Whether it has reported that (a key to write: bool)</output_port>
      <input_port name="interval" type="number" default="0">Seconds between updates; 0 is every tick (number)</input_port>
      <input_port name="deviation" type="number" default="0">Seconds by which each interval varies, either way (number)</input_port>
      <input_port name="on_entry" type="bool" default="true">Whether to update as the branch is entered (bool)</input_port>
    </Decorator>
    <Action ID="Shout">
      <input_port name="range" type="number" default="30">Metres at which it is heard in the open (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Action ID="Report">
      <input_port name="to" type="agent">An agent; by default itself, as a guard who has seen it (agent; or a key)</input_port>
      <input_port name="range" type="number" default="4">Metres within which that one must be (number, 0 to 10000; or a key)</input_port>
    </Action>
    <Action ID="Dismiss">
    </Action>
    <Action ID="Commit">
      <input_port name="deed" type="name">Its name (name; or a key)</input_port>
      <input_port name="victim" type="agent">An agent (agent; or a key)</input_port>
    </Action>
    <Decorator ID="FullDetail">
    </Decorator>
    <Action ID="Lua">
      <input_port name="code" type="name">Lua, in which bb.name is a key (name)</input_port>
    </Action>
    <Condition ID="LuaCondition">
      <input_port name="code" type="name">Lua, in which bb.name is a key (name)</input_port>
    </Condition>
  </TreeNodesModel>
</root>
