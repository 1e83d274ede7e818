<!-- The player's footsteps, and the bot that plays when no person does. Its part in the tavern story is all that is scripted. -->
<root BTCPP_format="4">
  <include path="queries.toml"/>
  <BehaviorTree ID="Player">
    <Footsteps range="3">
      <Sequence>
        <LeadFormation shape="heel"/>
        <Fallback>
          <Observe key="{is_a_person}" is="true" aborts="both"><AlwaysRunning/></Observe>
          <Observe when="story == 'tavern' &amp;&amp; has_struck != true" aborts="none">
            <Sequence>
              <SetState state="loiters"/>
              <FindRelated along="starts_in ~inside" depth="3" kind="yard" found="{yard}"/>
              <MoveTo target="{yard}" tolerance="7" gait="walk"/>
              <RetryUntilSuccessful num_attempts="-1">
                <Sequence>
                  <Wait seconds="0.5"/>
                  <IsTime from="19.3" to="23"/>
                  <FindRelated from="{yard}" along="~works_at" pick="nearest" found="{victim}"/>
                  <MoveTo target="{victim}" tolerance="0.5" gait="walk"/>
                  <FindRelated along="starts_in ~guards" depth="2" kind="watch" pick="nearest" found="{guard}"/>
                  <Inverter><IsAt target="{guard}" radius="37"/></Inverter>
                  <Inverter><RunQuery query="witnesses"/></Inverter>
                  <Shoot target="{victim}" seconds="1" once="true"/>
                </Sequence>
              </RetryUntilSuccessful>
              <Script code="has_struck := true"/>
              <Wait seconds="120"/>
            </Sequence>
          </Observe>
          <Sequence>
            <SetState state="strolls"/>
            <ForceSuccess><Wander radius="40" gait="walk"/></ForceSuccess>
            <Wait seconds="5"/>
          </Sequence>
        </Fallback>
      </Sequence>
    </Footsteps>
  </BehaviorTree>
</root>
