<!-- A guard goes after a suspect. One who is out of reach is shot at, or watched, and then given up. -->
<root BTCPP_format="4" main_tree_to_execute="Watchman">
  <include path="day.xml"/>
  <BehaviorTree ID="Watchman">
    <!-- One more blow at the same victim is no news, and is known only by its noise, which has no maker. -->
    <On message="OnInformed" do="provoked_at := stamp()"/>
    <On message="OnDamage" do="provoked_at := stamp()"/>
    <On message="OnInterestingSoundHeard" sender="{maker}" do="provoked_at := is_set(maker) or since(provoked_at) &lt; 1 ? provoked_at : stamp()"/>
    <Recall deed="{deed}" scene="{scene}" suspect="{suspect}" reported="{is_reported}">
      <Fallback>
        <Observe key="{suspect}" is="set" aborts="both">
          <!-- Each new offence starts this anew. -->
          <Observe key="{provoked_at}" is="not_equal" value="0" watch="value">
            <Sequence>
              <Report _skipIf="is_reported"/>
              <SetBlackboard output_key="{lead}" value="{scene}"/>
              <HoldGrudge against="{suspect}" seconds="60"/>
              <ForceSuccess><TimeLimit seconds="60"><SubTree ID="Pursue" scene="{lead}"/></TimeLimit></ForceSuccess>
              <SetState state="gives up"/>
              <Repeat num_cycles="-1" _while="is_reported"><Dismiss/></Repeat>
            </Sequence>
          </Observe>
        </Observe>

        <Observe key="{deed}" is="set" aborts="both">
          <Sequence>
            <SetState state="investigates"/>
            <ForceSuccess><MoveTo target="{scene}" tolerance="2" gait="run"/></ForceSuccess>
            <LookAround seconds="4" angle="170"/>
            <Dismiss/>
          </Sequence>
        </Observe>

        <SubTree ID="Day"/>
      </Fallback>
    </Recall>
  </BehaviorTree>

  <BehaviorTree ID="Pursue">
    <Perceive target="{target}" visible="{is_in_view}" position="{last_seen}">
      <KeepRunningUntilFailure>
        <Fallback>
          <Observe key="{is_in_view}" is="true" aborts="both">
            <Fallback>
              <Sequence>
                <SetState state="pursues"/>
                <MoveTo target="{target}" tolerance="0.8"/>
                <Announce type="caught" value="{target}"/>
                <Log message="That will teach you to keep the peace!"/>
                <ForceSuccess><Shoot weapon="club" seconds="1.5" once="true"/></ForceSuccess>
                <SetState state="watches"/>
                <TimeLimit seconds="60"><KeepFacing target="{target}"/></TimeLimit>
              </Sequence>
              <Sequence><SetState state="shoots"/><Shoot weapon="bow" seconds="6" patience="2"/></Sequence>
              <Sequence>
                <SetState state="watches"/>
                <TimeLimit seconds="8"><KeepFacing target="{target}"/></TimeLimit>
              </Sequence>
            </Fallback>
          </Observe>
          <Sequence>
            <SetState state="searches"/>
            <ForceSuccess><SetBlackboard output_key="{scene}" value="{last_seen}"/></ForceSuccess>
            <ForceSuccess><MoveTo target="{scene}" tolerance="2" variation="2"/></ForceSuccess>
            <LookAround seconds="5" angle="170"/>
            <AlwaysFailure/>
          </Sequence>
        </Fallback>
      </KeepRunningUntilFailure>
    </Perceive>
  </BehaviorTree>
</root>
