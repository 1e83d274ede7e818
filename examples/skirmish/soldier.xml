<root BTCPP_format="4">
  <include path="queries.toml"/>
  <BehaviorTree ID="Soldier">
    <Perceive target="{target}">
      <!-- It fires at what it sees, unless a friend is in the way, while the branches below move it. -->
      <Fire>
        <Fallback>
          <Observe key="{target}" is="set" aborts="both">
            <Sequence>
              <SetState state="attack"/>
              <RunQuery query="firing_place" result="{place}"/>
              <MoveTo target="{place}" tolerance="1"/>
              <Wait seconds="1"/>
            </Sequence>
          </Observe>
          <Sequence>
            <SetState state="advance"/>
            <RunQuery query="advance" result="{place}"/>
            <MoveTo target="{place}" tolerance="1"/>
          </Sequence>
        </Fallback>
      </Fire>
    </Perceive>
  </BehaviorTree>
</root>
