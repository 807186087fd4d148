<?xml version="1.0" encoding="UTF-8"?>
<weapon id="cleaver" tier="4">
  <name>Cleaver</name>
  <category>melee</category>
  <stats>
    <damage min="12" max="19"/>
    <weight>3.4</weight>
    <durability>180</durability>
  </stats>
  <melee>
    <reach>1.7</reach>
    <swing arc="90" seconds="0.7"/>
    <parry>10</parry>
  </melee>
  <price currency="silver">170</price>
</weapon>
