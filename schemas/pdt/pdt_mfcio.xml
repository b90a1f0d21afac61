<pdtGroup name="MFCIO" id="0x02" version="3.0">
  <subGroup name="SPE_MFC" id="0xFE02">
    <recordType name="SPE_MFC_PUT" description="An SPE queued a DMA transfer from local store to main memory" id="0x0002" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_PUTF" description="An SPE queued a DMA transfer from local store to main memory, with a fence" id="0x0102" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_PUTB" description="An SPE queued a DMA transfer from local store to main memory, with a barrier" id="0x0202" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_GET" description="An SPE queued a DMA transfer from main memory to local store" id="0x0302" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_GETF" description="An SPE queued a DMA transfer from main memory to local store, with a fence" id="0x0402" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_GETB" description="An SPE queued a DMA transfer from main memory to local store, with a barrier" id="0x0502" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the transfer, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="SPE_MFCL" id="0xFD02">
    <recordType name="SPE_MFC_PUTL" description="An SPE queued a DMA list from local store to main memory" id="0x0602" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="listp" description="The local-store address of the DMA list" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the DMA list, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_PUTLF" description="An SPE queued a DMA list from local store to main memory, with a fence" id="0x0702" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="listp" description="The local-store address of the DMA list" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the DMA list, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_PUTLB" description="An SPE queued a DMA list from local store to main memory, with a barrier" id="0x0802" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="listp" description="The local-store address of the DMA list" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the DMA list, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_GETL" description="An SPE queued a DMA list from main memory to local store" id="0x0902" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="listp" description="The local-store address of the DMA list" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the DMA list, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_GETLF" description="An SPE queued a DMA list from main memory to local store, with a fence" id="0x0A02" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="listp" description="The local-store address of the DMA list" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the DMA list, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_GETLB" description="An SPE queued a DMA list from main memory to local store, with a barrier" id="0x0B02" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="listp" description="The local-store address of the DMA list" type="int" toString="0x%x" visible="true"/>
      <physicalField name="size" description="The size of the DMA list, in bytes" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="SPE_SIGNAL" id="0xFC02">
    <recordType name="SPE_SNDSIG" description="An SPE sent a signal" id="0x0C02" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_SNDSIGF" description="An SPE sent a signal, with a fence" id="0x0D02" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_SNDSIGB" description="An SPE sent a signal, with a barrier" id="0x0E02" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="ea" description="The effective address in main memory" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ls" description="The local-store address" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="SPE_MFC_CONTROL" id="0xFB02">
    <recordType name="SPE_MFC_BARRIER" description="An SPE ordered all its queued commands before later ones" id="0x0F02" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_EIEIO" description="An SPE queued an eieio, which orders storage accesses" id="0x1002" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tid" description="The transfer class id" type="int" toString="0x%x" visible="true"/>
      <physicalField name="rid" description="The replacement class id" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_SYNC" description="An SPE queued a sync, which orders all storage accesses" id="0x1102" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="tagid" description="The tag group of the command" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="SPE_MFC_STATUS" id="0xFA02">
    <recordType name="SPE_MFC_READ_TAG_STATUS" description="An SPE waited for the status of tag groups" id="0x1202" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="_update_type" description="Whether to wait for none, any or all of the tag groups" type="int" toString="0x%x" visible="true"/>
      <physicalField name="_current_mask" description="The tag groups that were asked about" type="int" toString="0x%x" visible="true"/>
      <physicalField name="tag_status" description="The tag groups that have completed" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_MFC_READ_LIST_STALL_STATUS" description="An SPE waited for a DMA list to stall" id="0x1302" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="stall_status" description="The tag groups whose lists have stalled" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_READ_EVENT_STATUS" description="An SPE waited for an event" id="0x1402" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="event_status" description="The pending events" type="int" toString="0x%x" visible="true"/>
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
  <subGroup name="SPE_MFC_MAIL" id="0xF902">
    <recordType name="SPE_READ_SIGNAL1" description="An SPE waited for signal register 1" id="0x1502" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="signal" description="The register's value" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_READ_SIGNAL2" description="An SPE waited for signal register 2" id="0x1602" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="signal" description="The register's value" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_READ_IN_MBOX" description="An SPE read its inbound mailbox" id="0x1702" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="mail" description="The message" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_WRITE_OUT_MBOX" description="An SPE wrote to its outbound mailbox" id="0x1802" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="mail" description="The message" type="int" toString="0x%x" visible="true"/>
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
    <recordType name="SPE_WRITE_OUT_INTR_MBOX" description="An SPE wrote to its outbound interrupt mailbox" id="0x1902" type="interval" pdtRecordClass="blocking_wait_interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="mail" description="The message" type="int" toString="0x%x" visible="true"/>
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
