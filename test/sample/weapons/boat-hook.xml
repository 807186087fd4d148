<?xml version="1.0" encoding="UTF-8"?>
<weapon id="boat-hook" tier="1">
  <name>Boat Hook</name>
  <category>melee</category>
  <stats>
    <damage min="4" max="10"/>
    <weight>4.0</weight>
  </stats>
  <melee>
    <reach>1.1</reach>
    <swing arc="30" seconds="1.3"/>
    <parry>25</parry>
  </melee>
  <price currency="silver">420</price>
</weapon>
