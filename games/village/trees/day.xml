<!-- A person's day, which comes from the routine and from the places. A greeting pauses it, and an errand ends what is in hand. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Day">
    <On message="Greeted" sender="{partner}" value="{voice}" do="is_talking := true"/>
    <On message="Settled" value="{is_settled}"/>
    <Sequence>
      <Script code="is_talking := false; unset(errand)"/>
      <Routine activity="{activity}" place="{place}">
        <PauseWhile condition="is_talking == true">
          <Fallback>
            <Observe key="{errand}" is="set" aborts="lower">
              <Sequence>
                <FindRelated along="village" found="{village}"/>
                <ForceSuccess><Use behavior="{errand}" object="{village}"/></ForceSuccess>
              </Sequence>
            </Observe>
            <Use behavior="{activity}" object="{place}"/>
            <Sequence><SetState state="idles"/><Wait seconds="10" deviation="3"/></Sequence>
          </Fallback>
          <Sequence _post="is_talking := false">
            <ForceSuccess><Face target="{voice}" _skipIf="is_settled == true"/></ForceSuccess>
            <SubTree ID="Answer" activity="{activity}" partner="{partner}" errand="{errand}"/>
            <Wait seconds="4"/>
          </Sequence>
        </PauseWhile>
      </Routine>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Answer">
    <Fallback>
      <Sequence>
        <FindRelated along="threat" target="{partner}" value="{regard}"/>
        <Log message="Help! Keep away from me!" _skipIf="regard &lt; 3"/>
        <Log message="Keep your hands where I can see them." _skipIf="regard >= 3"/>
      </Sequence>
      <Sequence>
        <FindRelated along="village" found="{village}"/>
        <FindRelated from="{village}" along="reputation" target="{partner}" value="{regard}"/>
        <Compare key="{regard}" is="less" value="0"/>
        <Log message="We know what you did. Keep walking."/>
      </Sequence>
      <Sequence _failureIf="activity != 'work'">
        <FindRelated along="works_at" kind="oven"/>
        <Log message="No water at home, you say? Then the bread must wait."/>
        <Script code="errand := 'fetch'"/>
      </Sequence>
      <Switch variable="{activity}" case_1="work" case_2="leisure" case_3="sleep" case_4="stagger" case_5="hunt"
              case_6="patrol" case_7="escort" case_8="watch" case_9="ride" case_10="cook">
        <Log message="Good day. I cannot stop long: there is work to do."/>
        <Log message="The day is done. Come and have a mug!"/>
        <Log message="At this hour? Let me sleep."/>
        <Log message="I am not drunk. The street is."/>
        <Log message="Hush! You will scare the deer."/>
        <Log message="Keep the peace, stranger, and we will get along."/>
        <Log message="Talk to the captain."/>
        <Log message="If you see anything amiss, tell me."/>
        <Log message="Out of the way, I carry letters!"/>
        <Log message="Mind the pot, it is hot."/>
        <Log message="Fine weather, is it not?"/>
      </Switch>
    </Fallback>
  </BehaviorTree>
</root>
