<pdtGroup name="LIBSPE2" id="0x01" version="3.0">
  <subGroup name="LIBSPE_PROGRAM_CONTROL" id="0xFE01">
    <recordType name="CONTEXT_CREATE" description="An SPE context was created" id="0x0001" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="gang" description="The gang of contexts" type="long" toString="0x%x" visible="true"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="flags" description="The flags passed to the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="CONTEXT_CREATE_AFFINITY" description="An SPE context was created, to be placed next to another" id="0x0701" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="gang" description="The gang of contexts" type="long" toString="0x%x" visible="true"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="affinity_neighbor" description="The context to be placed next to" type="long" toString="0x%x" visible="true"/>
      <physicalField name="flags" description="The flags passed to the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="CONTEXT_DESTROY" description="An SPE context was destroyed" id="0x0101" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="GANG_CONTEXT_CREATE" description="A gang of contexts was created" id="0x0201" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="gang_context" description="The new gang" type="long" toString="0x%x" visible="true"/>
      <physicalField name="flags" description="The flags passed to the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="GANG_CONTEXT_DESTROY" description="A gang of contexts was destroyed" id="0x0301" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="gang" description="The gang of contexts" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="IMAGE_OPEN" description="An SPE program's file was opened" id="0x0401" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe_program_handle" description="The handle of the opened program" type="long" toString="0x%x" visible="true"/>
      <physicalField name="filenameKey" description="The file name's key in the run's string table" type="int" toString="0x%x" visible="false"/>
      <logicalField name="filename" description="The name of the SPE program's file" expression="LongStringMap[filenameKey].LongStr" visible="true"/>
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
    <recordType name="IMAGE_CLOSE" description="An SPE program's file was closed" id="0x0501" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="program" description="The handle of the SPE program" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_PROGRAM_LOAD" description="A program was loaded into a context" id="0x0601" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="program" description="The handle of the SPE program" type="long" toString="0x%x" visible="true"/>
      <physicalField name="elf_image" description="The address of the SPE program's ELF image" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_CONTEXT_RUN_INTERVAL" description="A thread ran a context until it stopped" id="0x1B01" type="interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="entry" description="The local-store address at which the program starts" type="long" toString="0x%x" visible="true"/>
      <physicalField name="runflags" description="The flags with which the context was run" type="int" toString="0x%x" visible="true"/>
      <physicalField name="stop_reason" description="Why the context stopped" type="int" toString="0x%x" visible="true"/>
      <physicalField name="result" description="The exit code or signal that goes with the reason" type="int" toString="0x%x" visible="true"/>
      <physicalField name="spu_status" description="The SPU's status register" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="LIBSPE_MFC" id="0xFD01">
    <recordType name="MFC_PUT" description="The PPE queued a DMA transfer from local store to main memory" id="0x0801" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_PUTF" description="The PPE queued a DMA transfer from local store to main memory, with a fence" id="0x0901" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_PUTB" description="The PPE queued a DMA transfer from local store to main memory, with a barrier" id="0x0A01" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_GET" description="The PPE queued a DMA transfer from main memory to local store" id="0x0B01" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_GETF" description="The PPE queued a DMA transfer from main memory to local store, with a fence" id="0x0C01" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_GETB" description="The PPE queued a DMA transfer from main memory to local store, with a barrier" id="0x0D01" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="LIBSPE_MFC_STATUS" id="0xFC01">
    <recordType name="MFC_TAG_STATUS_READ_IMM" description="The PPE polled the status of tag groups" id="0x0E01" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="mask" description="The tag groups that were asked about" type="int" toString="0x%x" visible="true"/>
      <physicalField name="status" description="The tag groups that have completed" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_TAG_STATUS_READ_ANY" description="The PPE waited for any of some tag groups" id="0x0F01" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="mask" description="The tag groups that were asked about" type="int" toString="0x%x" visible="true"/>
      <physicalField name="status" description="The tag groups that have completed" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="MFC_TAG_STATUS_READ_ALL" description="The PPE waited for all of some tag groups" id="0x1001" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="mask" description="The tag groups that were asked about" type="int" toString="0x%x" visible="true"/>
      <physicalField name="status" description="The tag groups that have completed" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_EVENT_WAIT" description="The PPE waited for events from SPEs" id="0x1101" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="evhandler" description="The event handler that was waited on" type="long" toString="0x%x" visible="true"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="rec_events" description="The events that were received" type="int" toString="0x%x" visible="true"/>
      <physicalField name="max_events" description="The most events to return" type="int" toString="0x%x" visible="true"/>
      <physicalField name="timeout" description="The longest wait, in milliseconds" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="LIBSPE_MAIL" id="0xFB01">
    <recordType name="SPE_OUT_MBOX_READ" description="The PPE read an SPE's outbound mailbox" id="0x1201" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_OUT_INT_MBOX_READ_ANY_NB" description="The PPE read an SPE's outbound interrupt mailbox, without waiting" id="0x1301" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_OUT_INT_MBOX_READ_ALL" description="The PPE read an SPE's outbound interrupt mailbox, waiting until all messages had passed" id="0x1401" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_OUT_INT_MBOX_READ_ANY" description="The PPE read an SPE's outbound interrupt mailbox, waiting until one message had passed" id="0x1501" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_IN_MBOX_WRITE_ANY_NB" description="The PPE wrote to an SPE's inbound mailbox, without waiting" id="0x1601" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_IN_MBOX_WRITE_ALL" description="The PPE wrote to an SPE's inbound mailbox, waiting until all messages had passed" id="0x1701" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_IN_MBOX_WRITE_ANY" description="The PPE wrote to an SPE's inbound mailbox, waiting until one message had passed" id="0x1801" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="count" description="How many messages were asked for" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[0]" description="Message 1" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[1]" description="Message 2" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[2]" description="Message 3" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[3]" description="Message 4" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[4]" description="Message 5" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[5]" description="Message 6" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[6]" description="Message 7" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[7]" description="Message 8" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[8]" description="Message 9" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[9]" description="Message 10" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[10]" description="Message 11" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[11]" description="Message 12" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[12]" description="Message 13" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[13]" description="Message 14" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data[14]" description="Message 15" type="int" toString="0x%x" visible="true"/>
    </recordType>
    <recordType name="SPE_SIGNAL_WRITE" description="The PPE wrote to an SPE's signal register" id="0x1901" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="spe" description="The SPE context" type="long" toString="0x%x" visible="true"/>
      <physicalField name="signal_reg" description="Which of the two signal registers was written" type="int" toString="0x%x" visible="true"/>
      <physicalField name="data" description="The value that was sent" type="int" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="errno" description="The value of errno after the call" type="int" toString="0x%x" visible="true"/>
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
