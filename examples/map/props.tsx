<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilecount="13" columns="0" tilewidth="128" tileheight="96" objectalignment="bottom">
 <tile id="0">
  <properties>
   <property name="effect" type="string" value="sway" />
  </properties>
  <image width="22" height="33" source="pine.png" />
 </tile>
 <tile id="1">
  <properties>
   <property name="effect" type="string" value="sway" />
  </properties>
  <image width="30" height="31" source="oak.png" />
 </tile>
 <tile id="2">
  <properties>
   <property name="effect" type="string" value="sway" />
  </properties>
  <image width="26" height="25" source="cherry.png" />
 </tile>
 <tile id="3">
  <properties>
   <property name="effect" type="string" value="sway" />
  </properties>
  <image width="9" height="8" source="reeds.png" />
 </tile>
 <tile id="4">
  <image width="10" height="6" source="rock.png" />
 </tile>
 <tile id="5">
  <image width="32" height="12" source="logs.png" />
 </tile>
 <tile id="6">
  <image width="6" height="6" source="brazier.png" />
 </tile>
 <tile id="7">
  <properties>
   <property name="light" type="int" value="48" />
   <property name="light_color" type="color" value="#ffffa050" />
   <property name="light_strength" type="float" value="0.7" />
  </properties>
  <image width="32" height="32" source="cottage.png" />
 </tile>
 <tile id="8">
  <properties>
   <property name="light" type="int" value="62" />
   <property name="light_color" type="color" value="#ffffa050" />
   <property name="light_strength" type="float" value="0.7" />
  </properties>
  <image width="50" height="39" source="inn.png" />
 </tile>
 <tile id="9">
  <properties>
   <property name="light" type="int" value="40" />
   <property name="light_color" type="color" value="#ffffa050" />
   <property name="light_strength" type="float" value="0.7" />
  </properties>
  <image width="32" height="34" source="tent.png" />
 </tile>
 <tile id="10">
  <properties>
   <property name="effect" type="string" value="sheet" />
   <property name="light" type="int" value="130" />
   <property name="light_color" type="color" value="#ffff8430" />
   <property name="light_strength" type="float" value="1.0" />
   <property name="params" type="string" value="4,2" />
   <property name="unlit" type="bool" value="true" />
  </properties>
  <image width="128" height="96" source="fire.png" />
 </tile>
 <tile id="11">
  <properties>
   <property name="effect" type="string" value="sheet" />
   <property name="light" type="int" value="44" />
   <property name="light_color" type="color" value="#ffff8430" />
   <property name="params" type="string" value="4,2" />
   <property name="unlit" type="bool" value="true" />
  </properties>
  <image width="32" height="24" source="torch.png" />
 </tile>
 <tile id="12">
  <image width="40" height="46" source="waterfall.png" />
 </tile>
</tileset>
