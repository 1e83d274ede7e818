<!-- What a fighter does with no target. It reads the keys health and noise. -->
<root BTCPP_format="4">
  <include path="queries.toml"/>
  <BehaviorTree ID="Roam">
    <Sequence>
      <Fallback>

        <Sequence _skipIf="health > 0.5">
          <RunQuery query="health" result="{goal}"/>
          <SetState state="heal"/>
          <MoveTo target="{goal}" tolerance="0.5"/>
        </Sequence>

        <!-- The place is copied, for the noise is forgotten before the fighter gets there. -->
        <Observe key="{noise}" is="set" aborts="lower">
          <Sequence>
            <SetState state="investigate"/>
            <Script code="goal := noise"/>
            <MoveTo target="{goal}" tolerance="3"/>
            <LookAround seconds="1.5"/>
          </Sequence>
        </Observe>

        <Cooldown seconds="20" after_abort="false">
          <Sequence>
            <RunQuery query="weapon" result="{goal}"/>
            <SetState state="rearm"/>
            <MoveTo target="{goal}" tolerance="0.5"/>
          </Sequence>
        </Cooldown>

        <Sequence>
          <SetState state="patrol"/>
          <RunQuery query="patrol" result="{goal}"/>
          <MoveTo target="{goal}" tolerance="0.7" gait="run"/>
        </Sequence>

        <Wait seconds="1"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>
</root>
