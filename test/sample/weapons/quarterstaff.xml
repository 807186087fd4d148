<?xml version="1.0" encoding="UTF-8"?>
<weapon id="quarterstaff" tier="3">
  <name>Quarterstaff</name>
  <category>melee</category>
  <stats>
    <damage min="11" max="15"/>
    <weight>4.9</weight>
  </stats>
  <melee>
    <reach>2.2</reach>
    <swing arc="30" seconds="1.1"/>
    <parry>30</parry>
  </melee>
  <price currency="silver">370</price>
</weapon>
