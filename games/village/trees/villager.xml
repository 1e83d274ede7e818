<!-- What can interrupt a villager's day, the most important first. -->
<root BTCPP_format="4" main_tree_to_execute="Villager">
  <include path="day.xml"/>
  <BehaviorTree ID="Villager">
    <On message="OnDamage" do="is_down := true"/>
    <Recall deed="{deed}" scene="{scene}" suspect="{suspect}" source="{source}">
      <Fallback>
        <Observe key="{is_down}" is="true" aborts="lower">
          <Sequence _post="is_down := false">
            <SetState state="knocked out"/>
            <CloseEyes><Wait seconds="70"/></CloseEyes>
          </Sequence>
        </Observe>

        <Observe key="{suspect}" is="set" aborts="both">
          <Observe key="{deed}" is="set" watch="value">
            <FullDetail>
              <Sequence>
                <SetState state="alerts the watch"/>
                <Sequence _skipIf="source == 'told'"><Log message="Guards! Guards!"/><Shout range="64"/></Sequence>
                <Fallback>
                  <FindRelated along="threat" target="{suspect}" value="{danger}"/>
                  <Script code="danger := 1"/>
                </Fallback>
                <Script code="danger := 3" _skipIf="deed != 'murder'"/>
                <Relate relation="threat" to="{suspect}" value="{danger}"/>
                <ForceSuccess>
                  <Sequence>
                    <FindRelated along="village ~guards" depth="2" kind="watch" pick="nearest" found="{guard}"/>
                    <MoveTo target="{guard}" tolerance="2" variation="1" gait="run"/>
                    <Report to="{guard}"/>
                  </Sequence>
                </ForceSuccess>
                <Dismiss/>
              </Sequence>
            </FullDetail>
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
</root>
