<!-- All that it sees reaches its decisions brain_lag seconds late. -->
<root BTCPP_format="4" main_tree_to_execute="Gladiator">
  <include path="queries.toml"/>
  <BehaviorTree ID="Gladiator">
    <Perceive target="{target}" distance="{distance}">
      <WatchMoves target="{target}" move="{their_move}" phase="{their_phase}" due="{blow_in}">
        <ReactionDelay seconds="{brain_lag}" variation="0.12" result="{sees_attack}"
                       when="(their_move == 'attack' and distance &lt; 4.5) or (their_move == 'special' and their_phase != 'recovery')">
          <ReactionDelay seconds="{brain_lag}" variation="0.12" result="{sees_opening}"
                         when="their_move == 'stagger' or (their_move == 'special' and their_phase == 'recovery')">
            <ReactionDelay seconds="{brain_lag}" variation="0.2" result="{is_in_reach}" when="distance &lt; 2.4">
              <Fallback>
                <Observe key="{target}" is="set" aborts="both">
                  <Parallel>
                    <KeepFacing target="{target}"/>
                    <Repeat num_cycles="-1"><ForceSuccess><SubTree ID="Fence" _autoremap="true"/></ForceSuccess></Repeat>
                  </Parallel>
                </Observe>
                <Sequence><SetState state="prowl"/><Wander radius="9" gait="walk"/></Sequence>
              </Fallback>
            </ReactionDelay>
          </ReactionDelay>
        </ReactionDelay>
      </WatchMoves>
    </Perceive>
  </BehaviorTree>

  <BehaviorTree ID="Fence">
    <Fallback>
      <Observe key="{sees_opening}" is="true" aborts="lower">
        <Sequence name="punish">
          <SetState state="punish"/>
          <TimeLimit seconds="0.7">
            <Sequence>
              <MoveTo target="{target}" tolerance="1.1"/>
              <RetryUntilSuccessful num_attempts="-1"><CanPerform move="attack"/></RetryUntilSuccessful>
            </Sequence>
          </TimeLimit>
          <SubTree ID="Combo" _autoremap="true"/>
        </Sequence>
      </Observe>

      <!-- It waits for a slow blow to come, and the slower it is itself, the worse it times that. It feels
           its own hits and blocks at once, and does not answer the blow that those have ended. -->
      <Observe key="{sees_attack}" is="true" aborts="lower">
        <Sequence name="defend" _failureIf="their_move == 'flinch' or their_move == 'stagger'">
          <SetState state="defend"/>
          <Script code="delay := blow_in &lt; 0.2 ? 0 : max(blow_in - 0.15 + random(-0.3, 0.9) * brain_lag, 0)"/>
          <Wait seconds="{delay}"/>
          <SubTree ID="Defend" _autoremap="true"/>
        </Sequence>
      </Observe>

      <Sequence name="lunge" _skipIf="distance &lt;= lunge_range or random(0, 1) &lt; 0.4">
        <CanPerform move="special"/>
        <SetState state="lunge"/>
        <TimeLimit seconds="3"><MoveTo target="{target}" tolerance="{lunge_range}"/></TimeLimit>
        <Wait seconds="{brain_lag}"/>
        <Perform move="special"/>
        <Wait seconds="{brain_lag}"/>
      </Sequence>

      <Observe key="{is_in_reach}" is="true" aborts="lower">
        <Sequence name="strike">
          <CanPerform move="attack"/>
          <SetState state="strike"/>
          <TimeLimit seconds="0.4"><MoveTo target="{target}" tolerance="1.3"/></TimeLimit>
          <SubTree ID="Combo" _autoremap="true"/>
          <SubTree ID="Circle" _autoremap="true"/>
        </Sequence>
      </Observe>

      <Sequence name="circle" _skipIf="random(0, 1) &lt; 0.4"><SubTree ID="Circle" _autoremap="true"/></Sequence>

      <Sequence name="approach">
        <SetState state="approach"/>
        <TimeLimit seconds="1.5"><MoveTo target="{target}" tolerance="1.2"/></TimeLimit>
        <Wait seconds="{brain_lag}"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Combo">
    <Sequence>
      <Perform move="attack" chains="true"/>
      <Perform move="attack" chains="true" _skipIf="distance > 2.8"/>
      <Perform move="attack" _skipIf="distance > 3 or random(0, 1) &lt; 0.4"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Defend">
    <Fallback>
      <Sequence _skipIf="random(0, 1) &lt; 0.3"><CanPerform move="block"/><Perform move="block"/></Sequence>
      <Sequence>
        <CanPerform move="dodge"/>
        <Script code="way := vec(random(0, 1) &lt; 0.5 ? 1 : -1, 0, -0.5)"/>
        <Perform move="dodge" way="{way}"/>
      </Sequence>
      <Perform move="block"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Circle">
    <Sequence>
      <SetState state="circle"/>
      <RunQuery query="circle" result="{step}"/>
      <ForceSuccess><TimeLimit seconds="1.1"><MoveTo target="{step}" speed="2.4"/></TimeLimit></ForceSuccess>
    </Sequence>
  </BehaviorTree>
</root>
