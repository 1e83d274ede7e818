<!-- Patrols, watches whom it sees, and goes to look where it has lost them. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <Perceive visible="{visible}" position="{position}">
      <Fallback>
        <Observe key="{visible}" is="true" aborts="both">
          <Sequence>
            <SetState state="watch"/>
            <Face target="{position}"/>
            <Wait seconds="0.2"/>
          </Sequence>
        </Observe>
        <Observe key="{position}" is="set" aborts="lower">
          <Sequence>
            <SetState state="search"/>
            <MoveTo target="{position}" tolerance="0.5"/>
            <LookAround seconds="4"/>
          </Sequence>
        </Observe>
        <Sequence>
          <SetState state="patrol"/>
          <FollowRoute speed="1.8" pause="0.5"/>
        </Sequence>
      </Fallback>
    </Perceive>
  </BehaviorTree>
</root>
