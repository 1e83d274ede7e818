<!-- Everybody's own tree. What a day consists of comes from the routine and from the places. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Villager">
    <On message="Struck" do="is_down := true"/>
    <Routine activity="{activity}" place="{place}">
      <Recall deed="{deed}" scene="{scene}" suspect="{suspect}" source="{source}">
        <Fallback>
          <Observe key="{is_down}" is="true" aborts="lower">
            <Sequence _post="is_down := false">
              <SetState state="knocked out"/>
              <Wait seconds="90"/>
              <ForceSuccess><Dismiss/></ForceSuccess>
            </Sequence>
          </Observe>

          <Observe key="{suspect}" is="set" aborts="both">
            <Sequence>
              <SetState state="alerts the watch"/>
              <Shout range="30" _skipIf="source == 'told'"/>
              <ForceSuccess>
                <Sequence>
                  <FindRelated along="village ~guards" depth="2" kind="folk" pick="nearest" found="{guard}"/>
                  <MoveTo target="{guard}" tolerance="2" gait="run"/>
                  <Report to="{guard}"/>
                </Sequence>
              </ForceSuccess>
              <Dismiss/>
            </Sequence>
          </Observe>

          <Observe key="{deed}" is="set" aborts="both">
            <Sequence>
              <SetState state="investigates"/>
              <ForceSuccess><MoveTo target="{scene}" tolerance="2" gait="run"/></ForceSuccess>
              <LookAround seconds="4" angle="170"/>
              <Dismiss/>
            </Sequence>
          </Observe>

          <Use behavior="{activity}" object="{place}"/>
          <Sequence><SetState state="idle"/><Wait seconds="10"/></Sequence>
        </Fallback>
      </Recall>
    </Routine>
  </BehaviorTree>
</root>
