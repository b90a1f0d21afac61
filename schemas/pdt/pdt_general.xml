<pdtGroup name="GENERAL" id="0x00" version="3.0">
  <subGroup name="PPE_GENERAL" id="0xFE00">
    <recordType name="TRACE_START" description="Tracing began" id="0x0000" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="pid" description="The id of the traced process" type="int" toString="%d" visible="true"/>
      <physicalField name="empty2" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="frequency" description="The timebase's ticks per second" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="TRACE_END" description="Tracing ended" id="0x0100" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="empty1" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty2" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="HEART_BEAT" description="Ties the timebase to the time of day" id="0x0200" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="time_of_day_msec" description="The fraction of the wall-clock second" type="long" toString="0x%x" visible="true"/>
      <physicalField name="time_of_day_sec" description="Wall-clock seconds since 1970" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="CONTEXT_SWITCH" description="A context was put on an SPE or taken off it" id="0x0300" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="switch_time" description="When the switch happened, in ticks" type="long" toString="0x%x" visible="true" time="true"/>
      <physicalField name="thread_id" description="The PPE thread that runs the context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="elf_image" description="The address of the SPE program's ELF image" type="long" toString="0x%x" visible="true"/>
      <physicalField name="spe_physical_id" description="The SPE on which the switch happened" type="int" toString="0x%x" visible="true"/>
      <physicalField name="type" description="0 for a switch in, 1 for a switch out, 2 for an exit" type="int" toString="0x%x" visible="true"/>
      <physicalField name="spe_context" description="The context that was switched" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="PPE_PROFILE" description="A sample of the PPE's program counter" id="0x0400" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="profile_id" description="The id of the sample" type="long" toString="0x%x" visible="true"/>
      <physicalField name="pc" description="The sampled program counter" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
  </subGroup>
  <subGroup name="PPE_USER" id="0xFD00">
    <recordType name="USER_EVENT" description="An event of the program's own, on the PPE" id="0x0500" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="payload1" description="Word 1 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload2" description="Word 2 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload3" description="Word 3 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload4" description="Word 4 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload5" description="Word 5 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload6" description="Word 6 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload7" description="Word 7 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload8" description="Word 8 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload9" description="Word 9 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload10" description="Word 10 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload11" description="Word 11 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload12" description="Word 12 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload13" description="Word 13 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload14" description="Word 14 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload15" description="Word 15 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload16" description="Word 16 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload17" description="Word 17 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload18" description="Word 18 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload19" description="Word 19 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload20" description="Word 20 of the program's own data" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="USER_EVENT_INTERVAL" description="An interval of the program's own, on the PPE" id="0x0600" type="interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="user_event_id" description="The program's own id for the interval" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload1" description="Word 1 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload2" description="Word 2 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload3" description="Word 3 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload4" description="Word 4 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload5" description="Word 5 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload6" description="Word 6 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload7" description="Word 7 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload8" description="Word 8 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload9" description="Word 9 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload10" description="Word 10 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload11" description="Word 11 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload12" description="Word 12 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload13" description="Word 13 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload14" description="Word 14 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload15" description="Word 15 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload16" description="Word 16 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload17" description="Word 17 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload18" description="Word 18 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload19" description="Word 19 of the program's own data" type="int" toString="0x%x" visible="true"/>
    </recordType>
  </subGroup>
  <subGroup name="SPE_GENERAL" id="0xFC00">
    <recordType name="SPE_TRACE_START" description="Tracing began in an SPE context" id="0x0700" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="empty1" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty2" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="SPE_TRACE_END" description="Tracing ended in an SPE context" id="0x0800" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="empty1" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty2" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="SPE_PROFILE" description="Samples of an SPE's program counter" id="0x0900" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="pc1" description="Program counter sample 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc2" description="Program counter sample 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc3" description="Program counter sample 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc4" description="Program counter sample 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc5" description="Program counter sample 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc6" description="Program counter sample 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc7" description="Program counter sample 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc8" description="Program counter sample 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc9" description="Program counter sample 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc10" description="Program counter sample 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc11" description="Program counter sample 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc12" description="Program counter sample 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc13" description="Program counter sample 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc14" description="Program counter sample 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc15" description="Program counter sample 15" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc16" description="Program counter sample 16" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc17" description="Program counter sample 17" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc18" description="Program counter sample 18" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc19" description="Program counter sample 19" type="int" toString="0x%x" visible="true"/>
      <physicalField name="pc20" description="Program counter sample 20" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_OVERLAY" description="An overlay was loaded into local store" id="0x0A00" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="vma" description="The local-store address of the overlay" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the overlay, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="offset" description="The overlay's offset in the program's file" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
  </subGroup>
  <subGroup name="SPE_USER" id="0xFB00">
    <recordType name="SPE_USER_EVENT" description="An event of the program's own, on an SPE" id="0x0B00" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="payload1" description="Word 1 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload2" description="Word 2 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload3" description="Word 3 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload4" description="Word 4 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload5" description="Word 5 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload6" description="Word 6 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload7" description="Word 7 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload8" description="Word 8 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload9" description="Word 9 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload10" description="Word 10 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload11" description="Word 11 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload12" description="Word 12 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload13" description="Word 13 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload14" description="Word 14 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload15" description="Word 15 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload16" description="Word 16 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload17" description="Word 17 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload18" description="Word 18 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload19" description="Word 19 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload20" description="Word 20 of the program's own data" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_USER_EVENT_INTERVAL" description="An interval of the program's own, on an SPE" id="0x0C00" type="interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="user_event_id" description="The program's own id for the interval" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload1" description="Word 1 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload2" description="Word 2 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload3" description="Word 3 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload4" description="Word 4 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload5" description="Word 5 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload6" description="Word 6 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload7" description="Word 7 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload8" description="Word 8 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload9" description="Word 9 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload10" description="Word 10 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload11" description="Word 11 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload12" description="Word 12 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload13" description="Word 13 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload14" description="Word 14 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload15" description="Word 15 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload16" description="Word 16 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload17" description="Word 17 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload18" description="Word 18 of the program's own data" type="int" toString="0x%x" visible="true"/>
      <physicalField name="payload19" description="Word 19 of the program's own data" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_CONTEXT_RUN" description="A thread began to run an SPE context" id="0x0D00" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The PPE thread that runs the context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="entry" description="The local-store address at which the program starts" type="long" toString="0x%x" visible="true"/>
      <physicalField name="runflags" description="The flags with which the context was run" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="MAPS" description="Names the program that an SPE context runs" id="0x0E00" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="offset" description="The offset of the mapping" type="long" toString="0x%x" visible="true"/>
      <physicalField name="nameKey" description="The name's key in the run's string table" type="int" toString="0x%x" visible="false"/>
      <logicalField name="name" description="The name of the SPE program's file" expression="LongStringMap[nameKey].LongStr" visible="true"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="DAEMON_INTERVAL" description="A stretch of work by the tracer's daemon" id="0x0F00" type="interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="empty1" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty2" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
  </subGroup>
</pdtGroup>
