<pdt_configuration application_name="app" output_dir="." version="3.0">
  <groups>
    <group name="LIBSYNC" description="Mutexes" id="0x03">
      <view yStart="0.0" yEnd="1.0" color="0xC02020"/>
      <include href="/usr/share/pdt/config/pdt_libsync.xml"/>
    </group>
  </groups>
  <configuration name="CBE">
    <host name="none"/>
    <groupsControl/>
  </configuration>
</pdt_configuration>
